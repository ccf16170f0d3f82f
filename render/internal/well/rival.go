package well

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/render/internal/portrait"
	"bitfall/render/internal/ui"
)

// entranceTicks is how long a face takes to come down into its well.
const entranceTicks = 24

func (w *Well) hasRival() bool { return w.Rival != nil && w.Rival.Character != arcade.NoCharacter }

// faceBox is clear of the banner.
func (w *Well) faceBox() box {
	size := min(6*w.Block, w.H*3/10)
	return box{X: w.MidX() - size/2, Y: w.Y + w.H*2/5 - size - 3*w.Block/2, W: size, H: size}
}

// drawRival has the CPU's face watch from the back of its well.
func drawRival(p ui.Pen, w *Well) {
	if w.hasRival() && w.Rival.Speech == "" {
		p.Portrait(w.Rival, w.faceBox())
	}
}

// drawSpeech brings the face to the front for an entrance or an ending, with its words at the foot of the well.
func drawSpeech(p ui.Pen, w *Well) {
	if !w.hasRival() || w.Rival.Speech == "" {
		return
	}
	r, face := w.Rival, w.faceBox()
	colour := portrait.Color(r.Character, r.Twin).Lit(0.3)
	if w.OverAge > 0 {
		p.Canvas.Fill(box{X: w.X, Y: w.Y, W: w.W, H: face.Bottom() - w.Y}, p.Colors.Well.Opaque().Faded(0.7))
	} else {
		face.Y -= ui.Scale(face.Bottom()-w.Y, 1-p.Arrival(r.SpeechAge, entranceTicks))
	}
	if r.RollCall {
		colour = p.Colors.Highlight
		drawRollCall(p, face.Centred(w.W, face.H), r.SpeechAge)
	} else {
		p.Portrait(r, face)
	}
	words, ink, margin := p.Text(r.Speech), p.Plain(p.Sizes.Small, p.Colors.Text), p.U(3)
	title, rest := p.Sizes.Body+2*margin, w.Box
	card := rest.CutBottom(title + p.ParagraphHeight(words, ink, w.W-2*margin) + 2*margin)
	card.Y += ui.Scale(card.H, 1-p.Arrival(r.SpeechAge, entranceTicks))
	p.Band(card, p.Colors.Well.Opaque().Mix(colour, 0.16))
	p.Canvas.Fill(card.CutTop(p.U(0.7)), colour)
	card = card.Inset(margin, 0)
	p.Label(p.Text(r.Title), card.CutTop(title), p.Strong(p.Sizes.Body, colour), ui.Centre)
	p.Paragraph(words, card, ink, ui.Centre)
}

// drawRollCall brings on the whole ladder one by one, three above and two below, to cheer the winner.
func drawRollCall(p ui.Pen, b box, age int) {
	const ticksEach, across = 20, 3
	for i := range min(age/ticksEach+1, engine.Stages) {
		place := b.Row(i/across, 2).Column(i%across, across)
		place.X += i / across * place.W / 2
		p.Portrait(&arcade.Rival{Character: arcade.Pip + arcade.Character(i), Mood: arcade.MoodWon}, place)
	}
}

// warmUpRivals asks for every face of the ladder.
func warmUpRivals(p ui.Pen, w Well) {
	if w.hasRival() {
		face := w.faceBox()
		p.WarmUpPortraits(face, false)
		drawRollCall(p, face.Centred(w.W, face.H), Never)
	}
}
