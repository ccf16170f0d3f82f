package scene

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
)

// never is the age of something that has not happened. Ages stop counting there.
const never = 1 << 20

// Effects remembers what has just happened, so that it can be shown for a while. It outlives any one Scene.
type Effects struct {
	wells  [arcade.Seats]wellEffects
	lesson wellEffects
	// clock counts ticks, but not those of a pause.
	clock int64
	// pages counts changes of attract page.
	pages    int
	screen   arcade.Screen
	observed bool
	shutter  bool
}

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

type wellEffects struct {
	game *engine.Game
	lock moment
	// feat is the last lock that earned a call-out.
	feat moment
	// bursts are newest first.
	bursts [2]burst
	// These are ticks since the level rose, the grade rose, hold was used, and play stopped.
	levelAge, gradeAge, holdAge, overAge int
	// tiles is the well as it was a tick ago.
	tiles [engine.MaxRows][engine.Width]engine.Tile
}

// Observe moves the effects on by one tick.
func (e *Effects) Observe(v *arcade.View) {
	if e.observed && v.Age == 0 || v.Screen != e.screen {
		e.turnPage(v.Screen)
	}
	e.observed = true
	if v.Screen == arcade.ScreenPause {
		return
	}
	e.clock++
	for i := range v.Stations {
		station := &v.Stations[i]
		if station.Match == nil {
			e.wells[i].game = nil
			continue
		}
		match := station.Match
		e.wells[i].observe(match.Game(station.Side), station.Stepped, match.Over() || match.Interval() > 0 || station.Stage > arcade.StagePlaying)
	}
	if game := v.HowTo.Game; v.Screen == arcade.ScreenHowTo && game != nil {
		e.lesson.observe(game, true, game.Over())
	}
}

func (e *Effects) turnPage(to arcade.Screen) {
	from := e.screen
	e.screen = to
	if to.Attract() && e.observed {
		e.pages++
	}
	// Within a visit the wells stay in view, and menus must answer at once.
	e.shutter = e.observed && (to.Attract() || from.Attract() && to == arcade.ScreenSelect)
}

func (e *Effects) shutterAge(v *arcade.View) int {
	if e.shutter {
		return v.Age
	}
	return never
}

func (w *wellEffects) reset(game *engine.Game) {
	old := moment{age: never}
	*w = wellEffects{
		game: game, lock: old, feat: old, bursts: [2]burst{{moment: old}, {moment: old}},
		levelAge: never, gradeAge: never, holdAge: never,
	}
}

func (w *wellEffects) observe(game *engine.Game, stepped, stopped bool) {
	if w.game != game {
		w.reset(game)
	}
	for _, age := range [...]*int{&w.lock.age, &w.feat.age, &w.bursts[0].age, &w.bursts[1].age, &w.levelAge, &w.gradeAge, &w.holdAge, &w.overAge} {
		*age = min(*age+1, never)
	}
	if !stopped {
		w.overAge = 0
	}
	if !stepped {
		return
	}
	report := game.Report()
	if report.Signals.Has(engine.Locked) {
		w.noteLock(&report.Lock)
	}
	if report.Signals.Has(engine.LevelRose) {
		w.levelAge = 0
	}
	if report.Signals.Has(engine.GradeRose) {
		w.gradeAge = 0
	}
	if report.Signals.Has(engine.Swapped) {
		w.holdAge = 0
	}
	for y := range game.Field().Ceiling() {
		for x := range engine.Width {
			w.tiles[y][x] = game.Tile(x, y)
		}
	}
}

func (w *wellEffects) noteLock(lock *engine.Lock) {
	w.lock = moment{Lock: *lock}
	if lock.Lines == 4 || lock.Spin != engine.NoSpin || lock.Perfect || lock.Combo > 0 && showsChains(w.game) {
		w.feat = w.lock
	}
	if lock.Lines == 0 {
		return
	}
	w.bursts[1], w.bursts[0] = w.bursts[0], burst{moment: w.lock}
	row := 0
	for y := range engine.MaxRows {
		if !lock.Rows.Has(y) {
			continue
		}
		for x, tile := range w.tiles[y] {
			if tile == engine.Empty {
				tile = lock.Piece.Kind.Tile()
			}
			w.bursts[0].tiles[row][x] = tile
		}
		row++
	}
}

// of returns a well's effects, or none if they belong to another game.
func (w *wellEffects) of(game *engine.Game) *wellEffects {
	if w.game != game {
		w.reset(game)
	}
	return w
}

// showsChains reports whether the rule set pays for combos and back-to-back clears.
func showsChains(game *engine.Game) bool {
	return game.Rules().System == engine.Modern || game.Rules().Versus != nil
}

// section counts the steps of difficulty from 0: levels, or hundreds of them where there are level stops.
func section(game *engine.Game) int {
	if _, stops := game.NextStop(); stops {
		return game.Level() / 100
	}
	if game.Rules().System == engine.Classic {
		return game.Level()
	}
	return max(game.Level()-1, 0)
}
