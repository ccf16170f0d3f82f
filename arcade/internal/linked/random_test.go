package linked_test

import (
	"cmp"
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/replay"
)

func TestMain(m *testing.M) {
	flag.Int("matches", 24, "how many seeded matches to play under random delays and faults")
	m.Run()
}

// A fault is what goes wrong in a match, besides its delays.
type fault int

const (
	noFault fault = iota
	operatorsMenu
	lostMessages
	shortCut
	longCut
	oneWayCut
	twoCuts
	freeze
	powerCut
	hubDies
	hubRestarts
	wrongFrame
	faults
)

// trial is one seeded match.
type trial struct {
	*room
	random engine.Random
	fault  fault
	// hurt are the cabinets that the fault befell.
	hurt []*cabinet
}

type tally struct{ cabinets, results, refunds, ticks, longestWait int }

func TestSeededMatchesAgreeAndBalance(t *testing.T) {
	const heavy = "garbage_lines = [2, 4, 6, 8]"
	modes := []*arcade.Settings{
		settingsFor(t, "battle", heavy), settingsFor(t, "battle", heavy, "wells = 4"), settingsFor(t, "versus", heavy),
	}
	count, _ := flag.Lookup("matches").Value.(flag.Getter).Get().(int)
	var total tally
	for seed := range uint64(count) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			trial := newTrial(t, seed, modes)
			trial.misbehave()
			trial.finish()
			trial.judge(&total)
		})
	}
	t.Logf("%d matches: %+v", count, total)
}

func newTrial(t *testing.T, seed uint64, modes []*arcade.Settings) *trial {
	tr := &trial{random: engine.Random(seed), fault: fault(seed % uint64(faults))}
	settings := modes[tr.random.Below(len(modes))]
	wells := cmp.Or(settings.Mode(settings.Cabinet.Modes[0]).Rules.Versus.Wells, 2)
	count := 2 + tr.random.Below(1+tr.random.Below(wells-1))
	tr.room = newRoom(t, seed, slices.Repeat([]*arcade.Settings{settings}, count)...)
	for _, c := range tr.cabinets {
		c.period += c.period * time.Duration(tr.random.Below(21)-10) / 10000 // up to 0.1% either way
		c.due += tr.upTo(c.period)
		c.up, c.down = worstCable(tr.random.Next()), worstCable(tr.random.Next())
		if tr.random.Below(2) == 0 {
			c.up.delay, c.down.delay = tr.upTo(c.up.delay), tr.upTo(c.down.delay)
		}
		for seat := range c.stamina {
			c.stamina[seat] = engine.ReadyTicks + tr.random.Below(25*engine.TicksPerSecond)
		}
	}
	tr.choose(tr.cabinets[0])
	tr.run(time.Second)
	for room, i := wells-count, 0; i < count; i++ {
		c := tr.cabinets[i]
		if i > 0 {
			tr.choose(c)
		}
		// The last cabinet may have filled the call already.
		if room > 0 && tr.random.Below(3) == 0 {
			tr.sitBeside(c)
			room--
		}
	}
	tr.begin(tr.cabinets...)
	return tr
}

func (tr *trial) upTo(most time.Duration) time.Duration {
	return most * time.Duration(tr.random.Below(1001)) / 1000
}

func (tr *trial) misbehave() {
	const forever = time.Hour
	i := tr.random.Below(len(tr.cabinets))
	c, other := tr.cabinets[i], tr.cabinets[(i+1)%len(tr.cabinets)]
	if tr.hurt = []*cabinet{c}; tr.fault != wrongFrame {
		tr.run(tr.upTo(16 * time.Second))
	}
	switch tr.fault {
	case noFault, faults:
	case operatorsMenu:
		tr.pressCabinet(c, input.Operator)
		tr.run(tr.upTo(10 * time.Second))
		tr.leaveMenu(c)
	case lostMessages:
		c.up.losses, c.down.losses = 30, 30
	case shortCut:
		c.cut(tr.Now() + tr.upTo(3*time.Second))
	case longCut:
		c.cut(forever)
	case oneWayCut:
		[]*cable{&c.up, &c.down}[tr.random.Below(2)].cutUntil = forever
	case twoCuts:
		c.cut(forever)
		tr.run(tr.upTo(time.Second / 10))
		other.cut(forever)
		tr.hurt = append(tr.hurt, other)
	case freeze:
		c.due += tr.upTo(2 * time.Second)
		tr.run(3 * time.Second)
	case powerCut:
		c.off = true
		tr.run(tr.upTo(5 * time.Second))
		c.boot()
	case hubDies, hubRestarts:
		tr.Referee, tr.hurt = nil, tr.cabinets
		if tr.run(tr.upTo(4 * time.Second)); tr.fault == hubRestarts {
			tr.StartHub()
		}
	case wrongFrame:
		tick := int32(engine.ReadyTicks + tr.random.Below(30))
		c.down.alter = func(f *wire.LinkFrames) {
			if tick >= f.From && tick < f.From+f.Count {
				f.Held[tick-f.From][other.first] |= engine.Resign
			}
		}
	}
}

func (r *room) leaveMenu(c *cabinet) {
	r.Helper()
	if r.pressCabinet(c, input.Exit); c.inMenu() {
		r.Fatal("the operator's menu did not close")
	}
}

// kept is a game on record.
type kept struct {
	*cabinet
	over     arcade.Event
	recorded *replay.Replay
}

func (tr *trial) judge(total *tally) {
	var games []kept
	for _, c := range tr.cabinets {
		starts, ends, refunds := len(c.eventsOf(arcade.EventStart)), c.eventsOf(arcade.EventGameOver), 0
		for _, over := range ends {
			games = append(games, kept{c, over, c.replayOf(tr, over)})
			if c.told[over.Seat].Why != "" {
				refunds++
			}
		}
		if tr.fault == powerCut && tr.isHurt(c) {
			refunds += starts - len(ends)
		} else if len(ends) != starts {
			tr.Errorf("cabinet %s began %d games, and ended %d", c.settings.Cabinet.Name, starts, len(ends))
		}
		c.wantBooks(tr, starts, refunds)
		tr.judgeService(c, starts, refunds)
		total.cabinets, total.results, total.refunds = total.cabinets+1, total.results+starts-refunds, total.refunds+refunds
		if !tr.isHurt(c) {
			total.longestWait = max(total.longestWait, c.longestWait)
		}
	}
	if tr.fault != wrongFrame {
		total.ticks += tr.judgeAgreement(games)
	}
}

func (tr *trial) isHurt(c *cabinet) bool {
	return tr.fault > operatorsMenu && slices.Contains(tr.hurt, c)
}

// judgeService checks that a fault cost a cabinet no more than it may.
func (tr *trial) judgeService(c *cabinet, starts, refunds int) {
	name := c.settings.Cabinet.Name
	switch {
	case tr.fault == wrongFrame && refunds != starts:
		tr.Errorf("cabinet %s kept a result of a match in which digests differed", name)
	case tr.fault == wrongFrame || tr.isHurt(c):
	case refunds > 0 && c.told[0].Why != "THE OTHER CABINET DID NOT BEGIN":
		tr.Errorf("cabinet %s was called off for another's fault: %v", name, c.told)
	case tr.fault <= operatorsMenu && c.waited > 0:
		tr.Errorf("cabinet %s waited for %d ticks", name, c.waited)
	case c.longestWait > 3*engine.TicksPerSecond/2:
		tr.Errorf("cabinet %s stood still for %d ticks", name, c.longestWait)
	}
}

// judgeAgreement holds every replay and every place against the longest replay, and returns its length.
func (tr *trial) judgeAgreement(games []kept) int {
	longest := slices.MaxFunc(games, func(a, b kept) int { return a.recorded.Length() - b.recorded.Length() })
	for _, g := range games {
		own, whole := g.recorded.Play(), longest.recorded.Play()
		sides := own.Match().Sides()
		turn := (g.first - longest.first + sides) % sides
		for whole.Step() {
			if own.Step() && own.Match().Hash() != whole.Match().HashFrom(turn) {
				tr.Fatalf("cabinets %s and %s differ at tick %d", g.port.ID, longest.port.ID, own.Position())
			}
		}
		side := (turn + engine.Side(g.over.Seat)) % sides
		if place := whole.Match().Place(side); g.told[g.over.Seat].Why == "" && (place != g.over.Place || place == 0) {
			tr.Errorf("cabinet %s gave place %d, and the match %d", g.port.ID, g.over.Place, place)
		}
		if !tr.isHurt(g.cabinet) && own.Length() != whole.Length() || g.recorded.Setup.AttackDelay == 0 {
			tr.Errorf("cabinet %s kept %d of %d ticks, or was not linked", g.port.ID, own.Length(), whole.Length())
		}
	}
	return longest.recorded.Length()
}
