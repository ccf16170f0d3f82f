package attract

import (
	"slices"
	"strings"

	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/text"
)

const (
	beatsPerLesson = 8
	// beatsPerRow is the lesson's gravity. Tying it to the beat makes the page play the same at any length.
	beatsPerRow  = 6
	minBeatTicks = 2
	lessonHeight = 14
)

// howTo teaches the controls by pressing them, in a real game that ends in a four-line clear.
type howTo struct {
	game    *engine.Game
	lessons []model.Lesson
	// beats are the buttons of each lesson, one set a beat.
	beats     [][beatsPerLesson]engine.Buttons
	beatTicks int

	current int
	held    engine.Buttons
	// placed is the pieces locked before this lesson. Once it locks one, it presses nothing more.
	placed int
}

func newHowTo(s *model.Settings, l *text.Language, label controls.Names) *howTo {
	const left, right, down, cw, ccw = engine.Left, engine.Right, engine.Down, engine.CW, engine.CCW
	h := &howTo{}
	teach := func(what text.ID, about engine.Buttons, actions []input.Action, beats ...engine.Buttons) {
		lesson := model.Lesson{Buttons: about, Text: l.Say(what)}
		for seat := range s.Cabinet.Players {
			lesson.Controls[seat] = controlLabels(l, label, seat, actions)
		}
		var script [beatsPerLesson]engine.Buttons
		copy(script[:], beats)
		h.lessons, h.beats = append(h.lessons, lesson), append(h.beats, script)
	}

	queue, land := []engine.Kind{engine.T, engine.I}, down
	teach("lesson.move", left|right, []input.Action{input.Left, input.Right},
		left, left, right, right, right, right, left, left)
	teach("lesson.turn", cw|ccw, []input.Action{input.CCW, input.CW}, 0, cw, 0, cw, 0, ccw, 0, cw)
	if anyModeHas(s, (*engine.Rules).Drops) {
		land = engine.Drop
		teach("lesson.soft_drop", down, []input.Action{input.Down}, 0, 0, down)
		teach("lesson.hard_drop", land, []input.Action{input.Drop}, 0, 0, land)
	} else {
		teach("lesson.soft_drop", down, []input.Action{input.Down}, 0, down, down, down, down, down)
	}
	if anyModeHas(s, func(r *engine.Rules) bool { return r.Hold }) {
		queue = []engine.Kind{engine.T, engine.S, engine.I}
		teach("lesson.hold", engine.Hold, []input.Action{input.Hold}, 0, 0, 0, engine.Hold)
	}
	teach("lesson.clear", 0, nil, cw|right, right, right, right, land, land, land, land)

	// One more lesson's time is left for the clear to play out.
	h.beatTicks = max(model.Ticks(s.Attract.HowTo)/((len(h.lessons)+1)*beatsPerLesson), minBeatTicks)
	h.game = lessonGame(queue, h.beatTicks)
	return h
}

func lessonGame(queue []engine.Kind, beatTicks int) *engine.Game {
	speed := engine.Speed{Rows: 1, Ticks: int64(beatsPerRow * beatTicks)}
	rules := &engine.Rules{
		System: engine.Modern, Height: lessonHeight, Randomizer: engine.DealBag,
		Gravity:  engine.Curve{{Speed: speed, LockDelay: engine.RulesDelay, EntryDelay: engine.RulesDelay}},
		Previews: 1, Hold: len(queue) > 2, Ghost: true, HardDrop: true,
		DAS: engine.MaxDelay, LockDelay: beatTicks, ClearDelay: 2 * beatTicks,
	}
	// A well down the right side, and a notch for a T that points down.
	well := engine.FullRow &^ engine.ColumnBit(9)
	stem := well &^ engine.ColumnBit(4)
	board := []engine.Row{well, well, stem, stem &^ engine.ColumnBit(3) &^ engine.ColumnBit(5)}
	return engine.NewGame(rules, engine.Start{Level: 1, Queue: queue, Board: board})
}

func anyModeHas(s *model.Settings, feature func(*engine.Rules) bool) bool {
	return slices.ContainsFunc(s.Cabinet.Modes, func(name string) bool { return feature(&s.Mode(name).Rules) })
}

func controlLabels(l *text.Language, label controls.Names, seat int, actions []input.Action) string {
	var labels []string
	for _, action := range actions {
		if name := label(seat, action); !name.IsZero() {
			labels = append(labels, l.Render(name))
		}
	}
	return strings.Join(labels, " / ")
}

func (*howTo) screen() model.Screen { return model.ScreenHowTo }

func (h *howTo) advance(now moment) bool {
	beat := now.age / h.beatTicks
	lesson := beat / beatsPerLesson
	if lesson != h.current && lesson < len(h.lessons) {
		h.current, h.placed = lesson, h.game.Stats().Pieces
	}
	h.held = 0
	if lesson == h.current && h.game.Stats().Pieces == h.placed {
		h.held = h.beats[lesson][beat%beatsPerLesson]
		// Each beat is a tap, except that Down is held.
		if now.age%h.beatTicks >= (h.beatTicks+1)/2 {
			h.held &= engine.Down
		}
	}
	h.game.Step(h.held)
	return lesson <= len(h.lessons)
}

func (h *howTo) show(v *model.View) {
	v.HowTo = model.HowTo{Game: h.game, Held: h.held, Lessons: h.lessons, Current: h.current}
	for i, action := range input.PlayButtons() {
		v.HowTo.Colors[i] = v.Settings.Controls.Players[0].Markings[action].Color
	}
}
