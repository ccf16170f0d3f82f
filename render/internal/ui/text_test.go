package ui

import (
	"strings"
	"testing"

	"bitfall/assets/themes"
	"bitfall/render/internal/canvastest"
)

func newPen(t *testing.T) Pen {
	return NewKit(canvastest.New(t, 320, 240).Canvas, themes.Load("modern", ""), 0).Begin(Moment{}, nil)
}

func TestTextsOfOneFrameKeepApart(t *testing.T) {
	p := newPen(t)
	first, second := p.Upper(p.Text("été")), p.Number(1_002_030)
	longer := append(first, "!!!"...) //nolint:gocritic // Appending must not write over the next text.
	// This outgrows the frame's buffer.
	p.Text(strings.Repeat("x", 2*cap(p.words)))
	if got := string(p.Join(longer, p.Join(first, second))); got != "ÉTÉ!!!ÉTÉ1,002,030" {
		t.Errorf("got %q", got)
	}
}

func TestWrappingLosesNothingAndFits(t *testing.T) {
	p := newPen(t)
	const words = "Tournoi vendredi à 20h\nDonaudampfschifffahrtsgesellschaft — Добро пожаловать!"
	ink := p.Plain(p.Sizes.Body, p.Colors.Text)
	for width := 12; width < 200; width += 7 {
		var all string
		for rest := p.Text(words); len(rest) > 0; {
			var line Text
			line, rest = p.breakLine(rest, ink, width)
			if p.Width(line, ink) > width {
				t.Errorf("%q is over %d wide", line, width)
			}
			all += string(line)
		}
		if bare := strings.NewReplacer(" ", "", "\n", ""); bare.Replace(all) != bare.Replace(words) {
			t.Errorf("at width %d the text became %q", width, all)
		}
	}
}

func TestTextWithoutSpacesBreaksWhereItMay(t *testing.T) {
	p := newPen(t)
	ink := p.Plain(p.Sizes.Body, p.Colors.Text)
	for words, want := range map[string]string{
		"四列そろえ、消す。": "四列そろ/え、消す。", "横にブロックを": "横に/ブロックを", "快速消除「四」": "快速消除/「四」",
		"줄을 지우세요": "줄을/지우세요", "あと残り100です": "あと残り/100です",
	} {
		if line, rest := p.breakLine(p.Text(words), ink, 61); string(line)+"/"+string(rest) != want {
			t.Errorf("got %s/%s, want %s", line, rest, want)
		}
	}
}

func TestWatchIsToldWhereALineWentAndWhetherItWasCut(t *testing.T) {
	p := newPen(t)
	var got Line
	p.Watch = func(l Line) { got = l }
	for width, cut := range map[int]bool{200: false, 30: true} {
		room := Box{X: 10, Y: 20, W: width, H: 20}
		p.Label(p.Text("HIGH SCORES"), room, p.Strong(p.Sizes.Body, p.Accent), Right)
		inside := room.Intersect(got.Taken) == got.Taken && got.Taken.Right() == room.Right()
		if got.Text != "HIGH SCORES" || got.Cut != cut || got.Room != room || !inside {
			t.Errorf("in %d pixels: %+v", width, got)
		}
	}
}
