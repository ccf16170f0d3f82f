package lobby

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/lobby/stage"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/text"
)

// cardPieces is when the card goes even if a control is still unused, since many players never need them all.
const cardPieces = 20

// cardLine is a thing that a player can do, and the controls for it.
type cardLine struct {
	text, short text.ID
	buttons     engine.Buttons
	// The actions are the same if there is only one.
	actions [2]input.Action
}

const cardLineCount = 5

func cardLines() [cardLineCount]cardLine {
	return [...]cardLine{
		{"lesson.move", "lesson.move", engine.Left | engine.Right, [2]input.Action{input.Left, input.Right}},
		{"lesson.turn", "lesson.turn", engine.CCW | engine.CW, [2]input.Action{input.CCW, input.CW}},
		{"lesson.soft_drop", "card.soft_drop_short", engine.Down, [2]input.Action{input.Down, input.Down}},
		{"lesson.hard_drop", "card.hard_drop_short", engine.Drop, [2]input.Action{input.Drop, input.Drop}},
		{"lesson.hold", "card.hold_short", engine.Hold, [2]input.Action{input.Hold, input.Hold}},
	}
}

// card tells one seat its controls. It words them afresh on each tick, since the player may take up another device.
type card struct {
	// used are the buttons that the player has tried on a piece.
	used engine.Buttons
	rows [cardLineCount]model.CardRow
	// names are each row's two parts, and its whole.
	names [cardLineCount][3]text.Line
}

// watchCards notes which controls have been used.
func (l *Lobby) watchCards() {
	for seat := range model.AllSeats {
		played := l.playing(seat)
		if played == nil {
			continue
		}
		game, c := played.Match.Game(played.Seating.SideOf(seat)), &l.places[seat].card
		if game.Phase() != engine.Ready {
			c.used |= game.Held()
		}
		if game.Stats().Pieces >= cardPieces || game.Over() {
			c.used = ^engine.Buttons(0)
		}
	}
}

func (l *Lobby) showCard(now *stage.Situation, s *model.Station) {
	if s.Stage == model.StageChoosing || s.Stage == model.StagePlaying {
		s.Card = l.places[now.Seat].card.show(now, &s.Mode.Rules)
	}
}

func (c *card) show(now *stage.Situation, rules *engine.Rules) []model.CardRow {
	needless := c.used
	if !rules.Drops() {
		needless |= engine.Drop
	}
	if !rules.Hold {
		needless |= engine.Hold
	}
	rows := c.rows[:0]
	for i, line := range cardLines() {
		if needless.Has(line.buttons) {
			continue
		}
		if row := line.row(now, &c.names[i]); row.SignCount > 0 {
			rows = append(rows, row)
		}
	}
	return rows
}

// row has no signs if the seat has no control for the line.
func (line cardLine) row(now *stage.Situation, names *[3]text.Line) model.CardRow {
	l, seat := now.Language, int(now.Seat)
	row := model.CardRow{Text: l.Say(line.text), Short: l.Say(line.short)}
	for i, action := range line.actions {
		name := now.Panel.ControlName(seat, action)
		if name.IsZero() || i > 0 && action == line.actions[0] {
			continue
		}
		sign := model.Sign{Action: action, Color: now.Settings.Controls.Players[seat].Markings[action].Color}
		if now.Panel.OnUp(seat, action) {
			sign = model.Sign{Action: input.Up}
		}
		row.Signs[row.SignCount], row.Parts[row.SignCount] = sign, names[i].Say(l, name.ID, name.Args...)
		row.SignCount++
	}
	switch stick := now.Panel.StickName(seat); {
	case line.actions[0] == input.Left && !stick.IsZero():
		row.Name, row.Parts = names[2].Say(l, stick.ID, stick.Args...), [2]string{}
	case row.SignCount == 1 || row.Parts[0] == row.Parts[1]:
		row.Name, row.Parts = row.Parts[0], [2]string{}
	default:
		row.Name = names[2].Say(l, "card.either", text.Word("first", row.Parts[0]), text.Word("second", row.Parts[1]))
	}
	return row
}
