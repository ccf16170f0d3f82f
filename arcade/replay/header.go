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
	// Revision stands apart from the rules, whose spelling names a score table. The first is left out.
	Revision engine.Revision `json:"revision,omitzero"`
	Seed     uint64          `json:"seed,string"`
	Level    int             `json:"level"`
	Format   string          `json:"format"`
	// Sides is left out unless the format is a battle.
	Sides int `json:"sides,omitzero"`
	Ticks int `json:"ticks"`
	// Handling and UpDrops are by side, and are left out unless a player chose.
	Handling   []string `json:"handling,omitempty"`
	UpDrops    []string `json:"up_drops,omitempty"`
	SamePieces bool     `json:"same_pieces,omitzero"`
	// Handicaps are by side, and are left out unless a player took one.
	Handicaps []int `json:"handicaps,omitempty"`
	BothSeats bool  `json:"both_seats,omitzero"`
	// AttackDelay and Guests, which are by side, are left out unless cabinets were linked.
	AttackDelay int      `json:"attack_delay,omitzero"`
	Guests      []string `json:"guests,omitempty"`
	// Interrupted says that the last tick never finished, and so has no check.
	Interrupted bool `json:"interrupted,omitempty"`
}

func formatNames() names[engine.Format] {
	return names[engine.Format]{
		engine.Solo: "solo", engine.Duel: "duel", engine.Ladder: "ladder", engine.Battle: "battle",
	}
}

func newHeader(info Info, match *engine.Match) header {
	setup := match.Setup()
	head := header{
		Mode: clip(info.Mode), Title: clip(info.Title), Ranking: clip(info.Ranking), Seat: info.Seat,
		Rules: storeRules(&setup.Rules), Seed: setup.Seed, Level: setup.Level, Format: formatNames()[setup.Format],
		Handling: storeHandling(match), UpDrops: storeUpDrops(info), SamePieces: setup.SamePieces,
		Handicaps: storeHandicaps(match), BothSeats: info.BothSeats,
	}
	if setup.AttackDelay > 0 {
		head.AttackDelay = match.AttackDelay()
	}
	if info.Guests != [engine.MaxSides]string{} {
		for _, name := range info.Guests[:match.Sides()] {
			head.Guests = append(head.Guests, clip(name))
		}
	}
	if setup.Rules.Revision != engine.FirstRevision {
		head.Revision = cmp.Or(setup.Rules.Revision, engine.LatestRevision())
	}
	if setup.Format == engine.Battle {
		head.Sides = int(match.Sides())
	}
	return head
}

func clip(text string) string {
	characters := []rune(text)
	return string(characters[:min(len(characters), maxTextLength)])
}

// replay checks the header, and returns a Replay that still lacks its buttons and checks.
func (h *header) replay() (*Replay, error) {
	r := &Replay{
		Info:  Info{Mode: h.Mode, Title: h.Title, Ranking: h.Ranking, Seat: h.Seat, BothSeats: h.BothSeats},
		Setup: engine.Setup{Seed: h.Seed, Level: h.Level, Sides: h.Sides, SamePieces: h.SamePieces},
		ticks: h.Ticks, checks: checks{ticks: h.Ticks},
	}
	r.Setup.AttackDelay = h.AttackDelay
	copy(r.Info.Guests[:], h.Guests)
	if h.Interrupted {
		r.checks.ticks--
	}
	err := cmp.Or(
		h.Rules.load(&r.Setup.Rules),
		h.loadRevision(&r.Setup.Rules),
		h.loadHandling(r),
		h.loadHandicaps(&r.Setup),
		formatNames().load(&r.Setup.Format, "format", h.Format),
	)
	if err != nil {
		return nil, err
	}
	r.tracks = make([]track, trackCount(&r.Setup))
	if limit := tickLimit(len(r.tracks)); h.Ticks > limit {
		return nil, fmt.Errorf("%w (it declares %d ticks, and the most is %d)", errOversized, h.Ticks, limit)
	}
	if err := r.validate(); err != nil {
		return nil, fmt.Errorf("%w (%w)", errDamaged, err)
	}
	return r, nil
}

// loadRevision leaves the latest revision as zero, so that the rules equal those that were recorded.
func (h *header) loadRevision(rules *engine.Rules) error {
	switch latest := engine.LatestRevision(); {
	case h.Revision > latest:
		return fmt.Errorf("%w (its rules are revision %d, and this program plays up to %d)", errNewer, h.Revision, latest)
	case h.Revision < latest:
		rules.Revision = cmp.Or(h.Revision, engine.FirstRevision)
	}
	return nil
}

func (r *Replay) validate() error {
	switch setup := &r.Setup; {
	case r.checks.ticks < 0 || r.ticks < 0:
		return fmt.Errorf("it declares %d ticks", r.ticks)
	case r.Info.Seat != 0 && r.Info.Seat != 1:
		return fmt.Errorf("seat is %d, outside 0 to 1", r.Info.Seat)
	case setup.Level < 0 || setup.Level > engine.MaxLevel:
		return fmt.Errorf("level is %d, outside 0 to %d", setup.Level, engine.MaxLevel)
	case setup.Format == engine.Battle && (setup.Sides < 1 || setup.Sides > engine.MaxSides):
		return fmt.Errorf("its battle has %d sides, outside 1 to %d", setup.Sides, engine.MaxSides)
	case setup.AttackDelay < 0 || setup.AttackDelay > engine.MaxAttackDelay:
		return fmt.Errorf("its attacks take %d ticks, outside 0 to %d", setup.AttackDelay, engine.MaxAttackDelay)
	case setup.Format != engine.Solo && setup.Rules.Versus == nil:
		return errors.New("it is a match but has no versus rules")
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
