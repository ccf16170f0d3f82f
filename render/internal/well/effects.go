package well

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
)

// Never is the age of something that has not happened. Ages stop counting there.
const Never = 1 << 20

// How long each effect lasts, in ticks.
const (
	flashTicks    = 9
	trailTicks    = 14
	beamTicks     = 16
	burstTicks    = 46
	calloutTicks  = 84
	shatterTicks  = 36
	CollapseTicks = 75
)

// moment is a lock, and the ticks since.
type moment struct {
	engine.Lock
	age int
}

// burst is a clear, with the tiles that it took.
type burst struct {
	moment
	tiles [4][engine.Width]engine.Tile
}

// Effects remembers what has just happened in one well, so that it can be shown for a while.
type Effects struct {
	game *engine.Game
	lock moment
	// feat is the last lock that earned a call-out.
	feat moment
	// bursts are newest first.
	bursts [2]burst
	// These are ticks since the level rose, the grade rose, hold was used, garbage rose, and play stopped.
	levelAge, gradeAge, holdAge, riseAge, overAge int
	// tiles is the well as it was a tick ago.
	tiles [engine.MaxRows][engine.Width]engine.Tile
}

// Of returns the effects, emptied first if they belong to another game.
func (e *Effects) Of(game *engine.Game) *Effects {
	if e.game != game {
		old := moment{age: Never}
		*e = Effects{
			game: game, lock: old, feat: old, bursts: [2]burst{{moment: old}, {moment: old}},
			levelAge: Never, gradeAge: Never, holdAge: Never, riseAge: Never,
		}
	}
	return e
}

// Forget says that the well has no game.
func (e *Effects) Forget() { e.game = nil }

// OverAge is the ticks since play stopped, or 0.
func (e *Effects) OverAge() int { return e.overAge }

// Observe moves the effects on by a tick, in which the game may have been stepped, or play stopped.
func (e *Effects) Observe(game *engine.Game, figures *arcade.Figures, stepped, stopped bool) {
	e.Of(game)
	for _, age := range [...]*int{
		&e.lock.age, &e.feat.age, &e.bursts[0].age, &e.bursts[1].age,
		&e.levelAge, &e.gradeAge, &e.holdAge, &e.riseAge, &e.overAge,
	} {
		*age = min(*age+1, Never)
	}
	if !stopped {
		e.overAge = 0
	}
	if !stepped {
		return
	}
	report := game.Report()
	if report.Signals.Has(engine.Locked) {
		e.noteLock(&report.Lock, figures.Chains)
	}
	if report.Signals.Has(engine.LevelRose) {
		e.levelAge = 0
	}
	if report.Signals.Has(engine.GradeRose) {
		e.gradeAge = 0
	}
	if report.Signals.Has(engine.GarbageRose) {
		e.riseAge = 0
	}
	if report.Signals.Has(engine.Swapped) {
		e.holdAge = 0
	}
	for y := range game.Field().Ceiling() {
		for x := range engine.Width {
			e.tiles[y][x] = game.Tile(x, y)
		}
	}
}

func (e *Effects) noteLock(lock *engine.Lock, chains bool) {
	e.lock = moment{Lock: *lock}
	if lock.Lines == 4 || lock.Spin != engine.NoSpin || lock.Perfect || lock.Combo > 0 && chains {
		e.feat = e.lock
	}
	if lock.Lines == 0 {
		return
	}
	e.bursts[1], e.bursts[0] = e.bursts[0], burst{moment: e.lock}
	row := 0
	for y := range engine.MaxRows {
		if !lock.Rows.Has(y) {
			continue
		}
		for x, tile := range e.tiles[y] {
			if tile == engine.Empty {
				tile = lock.Piece.Kind.Tile()
			}
			e.bursts[0].tiles[row][x] = tile
		}
		row++
	}
}
