package coach

import (
	"context"

	"bitfall/arcade/engine"
	"bitfall/arcade/replay"
)

// turn is one piece, from when it came into play until it locked.
type turn struct {
	// start is the game after the step in which the piece entered or came out of hold. rest is the buttons from there.
	start engine.Game
	step  int
	rest  replay.Cursor
	// fair is false if the player could not see the stack, or the piece was never in play.
	fair bool

	number, ticks int
	before        stack
	lock          engine.Lock
	// risen is the rows that came up before the next piece.
	risen int
	// blame is the percentage of its faults that still count, given what came of them. suspicion is a guess at its cost.
	blame, suspicion int
}

// watcher follows one side through a replay. It does a small, fixed amount of work for each tick and each piece.
type watcher struct {
	match *engine.Match
	side  engine.Side
	track replay.Cursor

	hand  handMeter
	locks []lock
	ticks int
	// current is the piece in play. recent are those whose effects are not known yet, oldest first.
	current  *turn
	recent   []*turn
	suspects suspects
	// spare is a turn that nothing refers to, or nil.
	spare *turn
	// beforeRush is the game before a step in which a piece may both come into play and lock.
	beforeRush engine.Game
}

func watch(ctx context.Context, recorded *replay.Replay, side engine.Side) (*watcher, error) {
	const stepsPerLook = 4096
	playback := recorded.Play()
	w := &watcher{match: playback.Match(), side: side, track: recorded.Track(side), current: &turn{}}
	for playback.Position() < playback.Length() {
		if playback.Position()%stepsPerLook == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		w.step(playback)
	}
	w.settleAll(false)
	w.ticks = w.match.Total(side).Ticks
	return w, nil
}

func (w *watcher) step(playback *replay.Playback) {
	const lockers = engine.Drop | engine.Down
	game, rest := w.match.Game(w.side), w.track
	held, _ := w.track.Next()
	falling, rolling := game.Phase() == engine.Falling, game.Roll().Begun
	steering, pressed := falling && w.match.Interval() == 0 && !w.match.Over(), held&^game.Held()
	rushed := held.Has(lockers) && (held.Has(engine.Hold) || !falling && game.TicksToEntry() == 0)
	if rushed {
		w.beforeRush = *game
	}
	playback.Step()
	if rolling {
		return
	}
	report := game.Report()
	if steering {
		w.hand.tick(pressed, report.Signals)
	}
	if report.Signals.Has(engine.Entered | engine.Swapped) {
		w.begin(game, w.track)
		if rushed && report.Signals.Has(engine.Locked) {
			// The choice was the same as if the drop had come a tick later.
			w.beforeRush.Step(held &^ lockers)
			w.begin(&w.beforeRush, rest)
		}
	}
	if report.Signals.Has(engine.Locked) {
		w.end(game)
	}
	if report.Signals.Has(engine.GarbageRose) && len(w.recent) > 0 {
		w.recent[len(w.recent)-1].risen += report.Lock.Risen
	}
	if game.Over() || game.Roll().Begun || w.match.Over() || w.match.Interval() > 0 {
		w.settleAll(game.Phase() != engine.ToppedOut)
	}
}

func (w *watcher) begin(game *engine.Game, rest replay.Cursor) {
	t := w.current
	t.start, t.step, t.rest, t.before = *game, w.match.Steps(), rest, stackOf(game.Field())
	t.fair = game.Phase() == engine.Falling && game.Rules().Stack == engine.StackVisible
	w.hand.newPiece()
}

func (w *watcher) end(game *engine.Game) {
	t := w.current
	t.number, t.ticks, t.lock, t.risen = len(w.locks)+1, w.match.Total(w.side).Ticks, game.Report().Lock, 0
	w.locks = append(w.locks, lock{int32(t.ticks), int32(game.Field().Top())})
	w.hand.tucks = w.hand.tucks || t.fair && t.before.overhangs(t.lock.Cells)
	w.recent = append(w.recent, t)
	if len(w.recent) > horizon {
		w.settleOldest(false)
	}
	w.current, w.spare = w.spare, nil
	if w.current == nil {
		w.current = &turn{}
	}
}

// settleAll ends the story of a stack. It was survived if it lasted until the goal, or until the round was won.
func (w *watcher) settleAll(survived bool) {
	for len(w.recent) > 0 {
		w.settleOldest(survived)
	}
}

func (w *watcher) settleOldest(survived bool) {
	t, later := w.recent[0], w.recent[1:]
	w.recent, w.spare = later, t
	if t.fair {
		t.blame = blame(t, later, survived)
		t.suspicion = suspicion(t)
		w.spare = w.suspects.offer(t)
	}
}
