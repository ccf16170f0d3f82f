package arcade

import (
	"log/slog"

	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/attract"
	"bitfall/arcade/internal/health"
	"bitfall/arcade/internal/linked"
	"bitfall/arcade/internal/lobby"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator"
	"bitfall/arcade/internal/schedule"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/screen"
	"bitfall/arcade/internal/settings"
	"bitfall/arcade/internal/signin"
	"bitfall/arcade/internal/steward"
	"bitfall/arcade/internal/till"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// Parts is what a Cabinet is built from.
type Parts struct {
	Settings *Settings
	Ledger   *ledger.Ledger
	Log      *slog.Logger
	// Seed decides every piece and every demo. Players' games do not depend on how long the show ran.
	Seed uint64
	// Keeper may be nil: the operator's changes then last until exit.
	Keeper SettingsKeeper
	// Warnings are asked for the operator's warnings, and Notice for one that players must see too.
	// Notice may be nil, and none may block.
	Warnings []func() []text.Message
	Notice   func() text.Message
	// NoteWarnings is told all of them each time that they are gathered. It may be nil, and must not block.
	NoteWarnings func([]text.Message)
	// Sound offers the operator a choice of sound devices. It may be nil.
	Sound operator.SoundDevices
	// Stick and Outputs give the operator the pages for a USB stick, and for lamps and meters. Either may be nil.
	Stick   operator.Stick
	Outputs operator.OutputDriver
	// VenueScores puts the venue's tables in the attract show. It may be nil.
	VenueScores attract.Venue
	// Venue gives the operator the page that joins a hub. It may be nil.
	Venue operator.Venue
	// Vertical reports whether the picture is taller than wide. If it is nil, a turned picture is taken to be.
	Vertical func() bool
	// Clock lets the operator set the clock that the Ledger reads. It may be nil.
	Clock schedule.Clock
	// Tournament brings the matches of a venue's tournament. It may be nil.
	Tournament steward.Desk
	// Phones signs players in, and gives games their QR codes. It is nil for a lone cabinet.
	Phones signin.Phones
	// Line reaches other cabinets, for linked play. It may be nil.
	Line linked.Line
	// Health and StorageFault are Warnings, and ControlsFault a Notice, that come already worded. Any may be nil.
	Health                      []func() []string
	StorageFault, ControlsFault func() string
}

// New returns a cabinet at the start of its attract show.
func New(parts Parts) *Cabinet {
	c := &Cabinet{
		ledger: parts.Ledger, log: parts.Log, out: model.NewOutbox(), panel: input.NewPanel(parts.Settings.Controls),
		tables: scores.New(parts.Ledger), health: parts.health(),
	}
	c.reviewer.Log = parts.Log
	c.settings = settings.New(parts.Keeper, c.applied)
	c.schedule = schedule.New(c.ledger, parts.Clock, c.settings.Current, c.log)
	c.health.Warnings = append(c.health.Warnings, c.schedule.Warnings)
	c.till = till.New(c.ledger, c.settings.Current, c.schedule, c.out)
	c.entrance = operator.NewEntrance(operator.Parts{
		In: &c.in, Out: c.out, Settings: c.settings, Panel: c.panel, Ledger: c.ledger, Tables: c.tables,
		Health: c.health, Frames: &c.frames, Leave: c.afterOperator, Abandon: c.afterPINScreen, Exit: c.RequestExit,
		Schedule: c.schedule,
		Sound:    parts.Sound, Stick: parts.Stick, Outputs: parts.Outputs, Venue: parts.Venue,
	})
	c.steward = steward.New(steward.Parts{
		In: &c.in, Out: c.out, Settings: c.settings.Current, Ledger: c.ledger, Tables: c.tables, Panel: c.panel,
		Desk: parts.Tournament, Leave: func() screen.State { return c.attract.Begin() },
	})
	seeds := engine.Random(parts.Seed)
	c.lobby = lobby.New(lobby.Parts{
		In: &c.in, Out: c.out, Settings: c.settings.Current, Till: c.till, Ledger: c.ledger, Tables: c.tables,
		Seeds: engine.Random(seeds.Next()), Leave: c.afterVisit, Wizard: c.entrance.Wizard, Exit: c.RequestExit,
		Vertical: parts.vertical(c.settings.Current), Reviewer: &c.reviewer,
		Panel: c.panel, PreviewSeeds: engine.Random(^parts.Seed), Closing: c.steward.Wanted,
		Phones: parts.Phones, Line: parts.Line,
	})
	c.attract = attract.New(attract.Parts{
		In: &c.in, Out: c.out, Settings: c.settings.Current, Till: c.till, Tables: c.tables, Replay: c.ledger.Replay,
		Label: c.panel.ControlName, Idle: func() int { return c.idle }, Seeds: engine.Random(seeds.Next()),
		Quiet: c.schedule.Quiet, Play: c.lobby.Open, Wizard: c.entrance.Wizard,
		Venue: parts.VenueScores,
	})
	c.state = c.attract
	c.settings.Apply(parts.Settings)
	c.returnStakes()
	c.attract.Begin()
	return c
}

func (c *Cabinet) afterOperator() screen.State {
	if c.lobby.Occupied() {
		return c.lobby.Resume()
	}
	return c.attract.Begin()
}

func (c *Cabinet) afterPINScreen(ticks int) screen.State {
	if c.lobby.Occupied() {
		return c.lobby.ResumeWithoutPIN(ticks)
	}
	return c.attract.Begin()
}

func (c *Cabinet) afterVisit(mode *Mode, signed ledger.ID) screen.State {
	if mode == nil {
		return c.attract.Begin()
	}
	return c.attract.BeginWithScore(mode, signed)
}

func (p *Parts) vertical(current settings.Source) func() bool {
	if p.Vertical != nil {
		return p.Vertical
	}
	return func() bool { return current().Display.Rotation%180 != 0 }
}

func (p *Parts) health() *health.Health {
	h := &health.Health{Log: p.Log, Listener: p.NoteWarnings}
	if fault := p.StorageFault; fault != nil {
		h.Warnings = append(h.Warnings, func() []text.Message { return health.Verbatim(fault()) })
	}
	for _, source := range p.Warnings {
		h.Warnings = append(h.Warnings, source)
	}
	for _, source := range p.Health {
		h.Warnings = append(h.Warnings, func() []text.Message { return health.Verbatim(source()...) })
	}
	if p.Notice != nil {
		h.Notice = p.Notice
	} else if fault := p.ControlsFault; fault != nil {
		h.Notice = func() text.Message { return text.Verbatim(fault()) }
	}
	return h
}
