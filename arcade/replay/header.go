package replay

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"bitfall/arcade/engine"
)

// maxTextLength bounds each text of an Info, in characters, so that every header can be read back.
const maxTextLength = 1000

// header is the JSON that opens a file's body.
type header struct {
	Mode    string      `json:"mode"`
	Title   string      `json:"title"`
	Ranking string      `json:"ranking"`
	Seat    int         `json:"seat"`
	Rules   storedRules `json:"rules"`
	Seed    uint64      `json:"seed,string"`
	Level   int         `json:"level"`
	Format  string      `json:"format"`
	Ticks   int         `json:"ticks"`
	// Interrupted says that the last tick never finished, and so has no check.
	Interrupted bool `json:"interrupted,omitempty"`
}

func formatNames() names[engine.Format] {
	return names[engine.Format]{engine.Solo: "solo", engine.Duel: "duel", engine.Ladder: "ladder"}
}

func newHeader(info Info, setup *engine.Setup) header {
	return header{
		Mode: clip(info.Mode), Title: clip(info.Title), Ranking: clip(info.Ranking), Seat: info.Seat,
		Rules: storeRules(&setup.Rules), Seed: setup.Seed, Level: setup.Level, Format: formatNames()[setup.Format],
	}
}

func clip(text string) string {
	characters := []rune(text)
	return string(characters[:min(len(characters), maxTextLength)])
}

// replay checks the header, and returns a Replay that still lacks its buttons and checks.
func (h *header) replay() (*Replay, error) {
	if h.Ticks > maxTicks {
		return nil, fmt.Errorf("%w (it declares %d ticks, and the most is %d)", errOversized, h.Ticks, maxTicks)
	}
	r := &Replay{
		Info:  Info{Mode: h.Mode, Title: h.Title, Ranking: h.Ranking, Seat: h.Seat},
		Setup: engine.Setup{Seed: h.Seed, Level: h.Level},
		ticks: h.Ticks, checks: checks{ticks: h.Ticks},
	}
	if h.Interrupted {
		r.checks.ticks--
	}
	if err := cmp.Or(h.Rules.load(&r.Setup.Rules), formatNames().load(&r.Setup.Format, "format", h.Format)); err != nil {
		return nil, err
	}
	if err := r.validate(); err != nil {
		return nil, fmt.Errorf("%w (%w)", errDamaged, err)
	}
	return r, nil
}

func (r *Replay) validate() error {
	switch setup := &r.Setup; {
	case r.checks.ticks < 0 || r.ticks < 0:
		return fmt.Errorf("it declares %d ticks", r.ticks)
	case r.Info.Seat != 0 && r.Info.Seat != 1:
		return fmt.Errorf("seat is %d, outside 0 to 1", r.Info.Seat)
	case setup.Level < 0 || setup.Level > engine.MaxLevel:
		return fmt.Errorf("level is %d, outside 0 to %d", setup.Level, engine.MaxLevel)
	case setup.Format != engine.Solo && setup.Rules.Versus == nil:
		return errors.New("it has two wells but no versus rules")
	default:
		return setup.Rules.Validate()
	}
}

// names is the stored word for each value of an enumeration.
type names[E ~uint8] []string

func (n names[E]) load(into *E, what, name string) error {
	i := slices.Index(n, name)
	switch {
	case name == "":
		return fmt.Errorf("%w (it names no %s)", errDamaged, what)
	case i < 0:
		return fmt.Errorf("%w (its %s is %.40q, which this version lacks)", errNewer, what, name)
	}
	*into = E(i)
	return nil
}
