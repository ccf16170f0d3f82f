package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"bitfall/arcade/ledger"
)

// A Format is a way of printing an audit.
type Format uint8

// Text is for people; the other two are stable.
const (
	Text Format = iota
	JSON
	CSV
)

// Audit prints the books and scores kept in dir, as of the date of now. It
// only reads, and works while a cabinet is running.
func Audit(out io.Writer, dir string, format Format, now time.Time) error {
	return Cabinet{}.Audit(out, dir, format, now)
}

// Cabinet is what an audit says or needs that is not in the books.
type Cabinet struct {
	Name        string
	DayStartsAt time.Duration
	// DoubtClock says what is wrong with the clock, if anything. It may be nil.
	DoubtClock func(newestRecord time.Time) string
}

// Audit is the package's Audit, for this cabinet. Times are printed in the zone of now.
func (c Cabinet) Audit(out io.Writer, dir string, format Format, now time.Time) error {
	r, err := readReport(newFolder(dir), c, now)
	if err != nil {
		return err
	}
	switch format {
	case JSON:
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(r)
	case CSV:
		return writeCSV(out, r)
	default:
		return writeText(out, r)
	}
}

// ExportReplay writes the replay file of a game or crash listed by Audit.
// If there is none, it writes nothing.
func ExportReplay(out io.Writer, dir string, id ledger.ID) error {
	var data []byte
	_, err := inspect(newFolder(dir), func(tx *sql.Tx) (err error) {
		data, err = readReplay(tx, id)
		return err
	})
	if err != nil {
		return err
	}
	if len(data) == 0 {
		return fmt.Errorf("no replay with id %d is kept in %s; `bitfall audit` lists those that are", id, dir)
	}
	_, err = out.Write(data)
	return err
}

// Damage returns a line for each loss in dir that the operator has yet to
// acknowledge, and for any that the next start will find. It only reads.
func Damage(dir string) ([]string, error) {
	found, err := inspect(newFolder(dir), func(*sql.Tx) error { return nil })
	return found.damage(), err
}

// inspect runs read on the copy that a cabinet would start from, if there is
// one. It may run read more than once.
func inspect(f folder, read func(*sql.Tx) error) (choice, error) {
	found, err := choose(f, viewLive)
	switch {
	case err != nil:
	case found.path != "":
		err = viewLive(found.path, read)
	case found.loss != "" && (exists(f.database) || exists(f.backup)):
		return choice{}, fmt.Errorf("neither the database nor the backup in %s can be read; "+
			"the cabinet will set them aside and start new books: %w", f.dir, found.cause)
	}
	if err != nil && !errors.Is(err, ErrNewer) {
		return choice{}, fmt.Errorf("cannot read %s; check --data-dir and its permissions: %w", f.database, err)
	}
	return found, err
}

func (c choice) damage() (lines []string) {
	switch c.loss {
	case "":
	case ledger.BooksRestored:
		lines = append(lines, "the database is damaged or missing; these figures are from the backup")
	case ledger.BooksRestarted:
		lines = append(lines, "the database and its backup are gone; the cabinet will start new books")
	default:
		lines = append(lines, c.loss.Message().String())
	}
	for _, loss := range ledger.Resume(ledger.State{Totals: c.Totals}, newQueue(), time.Now).Losses() {
		lines = append(lines, loss.Message().String())
	}
	return lines
}

// viewLive reads a database that a cabinet may have open, or may open or close
// meanwhile. A log means that it may be open.
func viewLive(path string, read func(*sql.Tx) error) error {
	return whileLive(path, func(how access) error { return view(path, how, read) })
}

// whileLive is viewLive for any way of reading.
func whileLive(path string, read func(access) error) (err error) {
	for range 5 {
		if exists(path + "-wal") {
			if err = read(sharing); err == nil {
				return nil
			}
		}
		// Reading alone takes no locks, so it counts only if nothing moved.
		before := modified(path)
		if err = read(alone(path)); modified(path) == before {
			return err
		}
	}
	return errors.New("it keeps changing")
}

func modified(path string) (stamps [2]int64) {
	for i, suffix := range []string{"", "-wal"} {
		if info, err := os.Stat(path + suffix); err == nil {
			stamps[i] = info.ModTime().UnixNano() + info.Size()
		}
	}
	return stamps
}
