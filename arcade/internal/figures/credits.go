package figures

import (
	"slices"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/text"
)

// credits casts the game that has just been played as a film.
func (p panel) credits() {
	roll, stats := p.game.Roll(), p.game.Stats()
	if p.game.Rules().RollTicks == 0 || !roll.Begun && stats.Ticks > 0 || p.game.Over() {
		return
	}
	c := &p.Figures.Credits
	c.Rolling, c.Done, c.Whole = roll.Begun, roll.Ticks, p.game.Rules().RollTicks
	card := func(heading text.ID) *model.CreditCard {
		c.Cards[c.Count].Heading = p.language.Say(heading)
		c.Count++
		return &c.Cards[c.Count-1]
	}
	var r room
	card("roll.title").Sentence = p.language.Say(p.rollAdvice())
	for kind, role := range [engine.Kinds]text.ID{
		engine.I: "roll.role.i", engine.J: "roll.role.j", engine.L: "roll.role.l", engine.O: "roll.role.o",
		engine.S: "roll.role.s", engine.T: "roll.role.t", engine.Z: "roll.role.z",
	} {
		actor := card(role)
		actor.Piece = engine.Kind(kind).Tile()
		actor.Value.Set(p.language.Append(r[:0], "roll.entrances", text.Count(stats.Dealt[kind])))
	}
	card("roll.lines").Value.Set(p.language.AppendNumber(r[:0], stats.Lines))
	card("roll.fours").Value.Set(p.language.AppendNumber(r[:0], stats.Clears[3]))
	if sections := p.game.Sections(); len(sections) > 1 {
		quickest := slices.MinFunc(sections, func(a, b engine.Section) int { return a.Ticks - b.Ticks }).Ticks
		card("roll.quickest").Value.Set(p.appendClock(r[:0], quickest, hundredths))
	}
	card("roll.time").Value.Set(p.appendClock(r[:0], stats.Ticks, hundredths))
	card("roll.director").Sentence = p.language.Say("roll.you")
	card("roll.end").Sentence = p.language.Say("roll.thanks")
}

func (p panel) rollAdvice() text.ID {
	switch stack := p.game.Rules().RollStack; {
	case p.game.Roll().Earned:
		return "roll.advice.earned"
	case stack == engine.StackInvisible:
		return "roll.advice.invisible"
	case stack == engine.StackFading:
		return "roll.advice.fading"
	default:
		return "roll.advice.visible"
	}
}
