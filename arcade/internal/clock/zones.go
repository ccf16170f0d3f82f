package clock

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"bitfall/arcade/internal/schedule"
)

// zones reads the time zones in the background, when they are first asked for.
type zones struct {
	dir       string
	once      sync.Once
	countries atomic.Pointer[[]schedule.Country]
}

func (z *zones) list() []schedule.Country {
	z.once.Do(func() { go func() { z.countries.Store(new(readCountries(z.dir))) }() })
	if countries := z.countries.Load(); countries != nil {
		return *countries
	}
	return nil
}

func readCountries(dir string) []schedule.Country {
	byCode := map[string][]schedule.Zone{}
	for _, row := range readTable(filepath.Join(dir, "zone.tab")) { // country, position, zone, and perhaps a comment
		if len(row) < 3 {
			continue
		}
		if location, err := time.LoadLocation(row[2]); err == nil {
			byCode[row[0]] = append(byCode[row[0]], schedule.Zone{Location: location, Where: strings.Join(row[3:], " ")})
		}
	}
	countries := []schedule.Country{{Name: "UTC", Zones: []schedule.Zone{{Location: time.UTC}}}}
	for _, row := range readTable(filepath.Join(dir, "iso3166.tab")) { // country and name
		if len(row) > 1 && len(byCode[row[0]]) > 0 {
			countries = append(countries, schedule.Country{Name: plainInitial(row[1]), Zones: byCode[row[0]]})
		}
		// The table has it as Britain, where not everyone will look.
		if row[0] == "GB" && len(byCode["GB"]) > 0 {
			countries = append(countries, schedule.Country{Name: "United Kingdom", Zones: byCode["GB"]})
		}
	}
	slices.SortFunc(countries, func(a, b schedule.Country) int {
		return cmp.Compare(strings.ToUpper(a.Name), strings.ToUpper(b.Name))
	})
	return countries
}

// plainInitial files the one name that starts with an accent under A.
func plainInitial(name string) string { return strings.Replace(name, "Å", "A", 1) }

// readTable gives no rows for a file that cannot be read.
func readTable(path string) (rows [][]string) {
	content, _ := os.ReadFile(path)
	for line := range strings.Lines(string(content)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			rows = append(rows, strings.Split(line, "\t"))
		}
	}
	return rows
}
