package station

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/text"
	"bitfall/render/internal/code"
	"bitfall/render/internal/ui"
)

// captionedCode is a QR code with some words beside it or, in a narrow box, below it.
type captionedCode struct {
	code  *arcade.QR
	words ui.Text
}

func signInCode(p ui.Pen, signIn *arcade.SignIn) captionedCode {
	if signIn.Waiting {
		return captionedCode{signIn.Code, p.Say("signin.waiting")}
	}
	return captionedCode{signIn.Code, p.Say("signin.scan")}
}

func (c captionedCode) fitsBeside(p ui.Pen, width int) bool {
	return width-code.Side(p, c.code) >= 7*p.Kit.Sizes.Tiny
}

// height does not depend on the words, so that the code stays where it is when they change.
func (c captionedCode) height(p ui.Pen, width int) int {
	if c.fitsBeside(p, width) {
		return code.Side(p, c.code)
	}
	return code.Side(p, c.code) + 2*ui.LineHeight(p.Sizes.Tiny) + p.U(2)
}

func (c captionedCode) draw(p ui.Pen, b box) {
	side := code.Side(p, c.code)
	if c.fitsBeside(p, b.W) {
		code.Draw(p, c.code, b.CutLeft(side).AtMost(side, side))
		b.CutLeft(p.U(3))
	} else {
		code.Draw(p, c.code, b.CutTop(side))
		b.CutTop(p.U(2))
	}
	p.Paragraph(c.words, b.Inset(p.U(1), 0), p.Strong(p.Sizes.Small, p.Colors.Highlight), ui.Centre)
}

// codePlace is where select has its code. Each costs the player more than the one before.
type codePlace uint8

const (
	noCode codePlace = iota
	// inPanel takes room from the list of modes and, if need be, from the card, which the well shows again in play.
	inPanel
	// forPreview stands in the mode's details, where the preview would be.
	forPreview
	// byTurns has the place of the details for most of the time.
	byTurns
)

// placeCode takes the room that a panel could have without crowding the list, and the most that it could have.
func placeCode(p ui.Pen, signIn *arcade.SignIn, detailsWidth int, spare, most box) codePlace {
	switch {
	case signIn.Code == nil:
		return noCode
	case signInHeight(p, signIn, spare.W) <= spare.H:
		return inPanel
	case detailsWidth-code.Side(p, signIn.Code) >= 10*p.Kit.Sizes.Tiny:
		return forPreview
	case signInHeight(p, signIn, most.W) <= most.H:
		return inPanel
	default:
		return byTurns
	}
}

func signInHeight(p ui.Pen, signIn *arcade.SignIn, width int) int {
	return signInCode(p, signIn).height(p, width-2*p.U(3)) + 2*p.U(2) + p.U(2)
}

// drawSignIn takes a panel for the code off the foot of a box.
func drawSignIn(p ui.Pen, signIn *arcade.SignIn, area *box) {
	b := area.CutBottom(signInHeight(p, signIn, area.W))
	b.CutTop(p.U(2))
	signInCode(p, signIn).draw(p, p.Panel(b))
}

// labeledCodeHeight is that of drawLabeledCode.
func labeledCodeHeight(p ui.Pen, signIn *arcade.SignIn) int {
	return code.Side(p, signIn.Code) + ui.LineHeight(p.Sizes.Tiny) + p.U(1)
}

// drawLabeledCode has one short line under the code, in the middle of a box.
func drawLabeledCode(p ui.Pen, signIn *arcade.SignIn, b box) {
	b = b.AtMost(b.W, labeledCodeHeight(p, signIn))
	code.Draw(p, signIn.Code, b.CutTop(code.Side(p, signIn.Code)))
	b.CutTop(p.U(1))
	label := text.ID("signin.scan_short")
	if signIn.Waiting {
		label = "signin.waiting_short"
	}
	p.Label(p.Say(label), b, p.Strong(p.Sizes.Tiny, p.Colors.Highlight), ui.Centre)
}

// hasTurn reports whether a code that shows byTurns does so now. It never hides an option's help.
func hasTurn(station *arcade.Station) bool {
	const codeSeconds, roundSeconds = 6, 9
	return !station.Choice.InOptions && station.Age/engine.TicksPerSecond%roundSeconds < codeSeconds
}

// drawGreeting takes the place of select's title.
func drawGreeting(p ui.Pen, name string, b box, size int) {
	ink, words := p.Display(size, p.Colors.Good), p.Say("signin.hello", text.Word("name", name))
	if p.Width(p.Upper(words), ink) > b.W {
		words = p.Text(name)
	}
	// Upright letters can be made narrower.
	if p.Width(p.Upper(words), p.Fitted(p.Upper(words), ink, b.W)) > b.W {
		ink = p.Strong(p.Sizes.Body, p.Colors.Good)
	}
	p.Label(words, b, ink, ui.Centre)
}

func gameCode(p ui.Pen, results *arcade.Results) captionedCode {
	return captionedCode{results.Code, p.Say("signin.replay")}
}

// gameCodeHeight is what the code of a game adds to a sheet of some width, or 0.
func gameCodeHeight(p ui.Pen, results *arcade.Results, width int) int {
	if results.Code == nil {
		return 0
	}
	return gameCode(p, results).height(p, width-2*p.U(6)) + p.U(2)
}

// drawGameCode takes room for a game's code, if it has one, off the foot of a sheet.
func drawGameCode(p ui.Pen, results *arcade.Results, inside *box) {
	if results.Code == nil {
		return
	}
	c := gameCode(p, results)
	c.draw(p, inside.CutBottom(c.height(p, inside.W)))
	inside.CutBottom(p.U(2))
}
