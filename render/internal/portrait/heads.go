package portrait

import (
	"bitfall/arcade"
	"bitfall/assets/paint"
)

// look is how one character is drawn.
type look struct {
	color, twinColor uint32
	draw             func(b brush, skin paint.Color)
	features         features
}

const (
	cream = 0xFFF0D2
	pink  = 0xFF8FA8
	gold  = 0xFFC532
)

func lookOf(character arcade.Character) look {
	switch character {
	case arcade.Delve:
		return look{0xB07C58, 0x7F8FB0, drawMole, features{apart: 0.33, eyeY: 0.08, eye: 0.15, mouthY: 0.6, line: inkColor}}
	case arcade.Jolt:
		return look{0xFF9A3C, 0xFF9A3C, drawCat, features{apart: 0.34, eyeY: 0.12, eye: 0.2, mouthY: 0.56, line: inkColor}}
	case arcade.Twirl:
		return look{0xA07CF0, 0xA07CF0, drawOwl, features{apart: 0.37, eyeY: -0.02, eye: 0.24, mouthY: 0.62, line: inkColor}}
	case arcade.Vigil:
		return look{0x9FB4CC, 0x9FB4CC, drawRobot, features{eyeY: -0.05, eye: 0.27, mouthY: 0.56, line: 0xFF4D6A}}
	default:
		return look{0x9CE06A, 0xF08CC0, drawSprout, features{apart: 0.3, eyeY: 0.2, eye: 0.18, mouthY: 0.56, line: inkColor}}
	}
}

func drawSprout(b brush, skin paint.Color) {
	leaf := paint.RGB(0x3CB860)
	b.solid(horn(0, -0.3, 0.06, 0.03, -0.62, 0.05), leaf)
	b.solid(horn(0.26, -0.72, 0.17, 0.68, -0.88, 0.03), leaf)
	b.solid(horn(-0.2, -0.66, 0.13, -0.55, -0.74, 0.03), leaf)
	b.line(0.015, leaf.Lit(-0.5), 0.05, -0.63, 0.5, -0.81)
	b.solid(oval(0, 0.28, 0.78, 0.65), skin)
	for side := range bothSides {
		b.flat(oval(side*0.53, 0.47, 0.12, 0.075), paint.RGB(pink))
	}
}

func drawMole(b brush, skin paint.Color) {
	b.solid(oval(0, 0.2, 0.8, 0.72), skin)
	b.flat(oval(0, 0.54, 0.42, 0.3), skin.Lit(0.55))
	b.solid(oval(0, -0.24, 0.72, 0.66).above(-0.24), paint.RGB(gold))
	b.solid(slab(0, -0.26, 0.88, 0.07, 0.07), paint.RGB(gold).Lit(-0.15))
	b.solid(disc(0, -0.58, 0.21), paint.RGB(0x7A8496))
	b.flat(disc(0, -0.58, 0.14), paint.RGB(0xFFFCE0))
	b.solid(oval(0, 0.35, 0.15, 0.1), paint.RGB(pink))
	for side := range bothSides {
		b.solid(oval(side*0.68, 0.76, 0.23, 0.16), paint.RGB(pink))
		for claw := range 3 {
			x := side * (0.56 + 0.12*float32(claw))
			b.solid(horn(x, 0.8, 0.04, x, 0.94, 0.015), paint.RGB(cream))
		}
	}
}

func drawCat(b brush, skin paint.Color) {
	spark := paint.RGB(0x58E8FF)
	for side := range bothSides {
		b.solid(horn(side*0.46, -0.2, 0.3, side*0.68, -0.88, 0.04), skin)
		b.flat(horn(side*0.5, -0.36, 0.13, side*0.64, -0.72, 0.02), paint.RGB(pink))
		b.solid(horn(side*0.5, 0.42, 0.26, side*0.92, 0.5, 0.03), skin)
	}
	b.solid(oval(0, 0.22, 0.78, 0.66), skin)
	b.flat(oval(0, 0.56, 0.36, 0.26), paint.RGB(cream))
	b.flat(horn(0, 0.35, 0.065, 0, 0.41, 0.02), paint.RGB(0xD84870))
	bolt := []float32{0.12, -0.72, -0.1, -0.42, 0.1, -0.38, -0.04, -0.1}
	b.line(0.085, paint.RGB(inkColor), bolt...)
	b.line(0.05, spark, bolt...)
	for side := range bothSides {
		b.line(0.018, spark, side*0.5, 0.46, side*0.68, 0.36, side*0.76, 0.44, side*0.96, 0.28)
		b.line(0.018, spark, side*0.5, 0.58, side*0.68, 0.66, side*0.76, 0.6, side*0.94, 0.74)
	}
}

func drawOwl(b brush, skin paint.Color) {
	for side := range bothSides {
		b.solid(horn(side*0.4, -0.42, 0.24, side*0.84, -0.86, 0.03), skin.Lit(-0.25))
		b.solid(horn(side*0.7, 0.3, 0.22, side*0.8, 0.88, 0.05), skin.Lit(-0.25))
	}
	b.solid(oval(0, 0.13, 0.8, 0.8), skin)
	b.flat(oval(0, 0.64, 0.4, 0.25), skin.Lit(0.6))
	for side := range bothSides {
		b.solid(disc(side*0.37, -0.02, 0.38), paint.RGB(gold))
	}
	for side := range bothSides {
		b.flat(disc(side*0.37, -0.02, 0.32), paint.RGB(cream))
	}
	b.solid(horn(0, 0.26, 0.1, 0, 0.46, 0.02), paint.RGB(0xFF8A30))
	// A T on its brow.
	b.flat(slab(0, -0.55, 0.16, 0.045, 0.01), paint.RGB(cream))
	b.flat(slab(0, -0.48, 0.05, 0.1, 0.01), paint.RGB(cream))
}

func drawRobot(b brush, skin paint.Color) {
	glow, dark := paint.RGB(0xFF4D6A), paint.RGB(0x1C2038)
	for side := range bothSides {
		b.solid(horn(side*0.8, -0.1, 0.07, side*0.88, -0.86, 0.02), skin.Lit(-0.2))
		b.solid(slab(side*0.78, 0.05, 0.14, 0.28, 0.08), skin.Lit(-0.4))
	}
	b.solid(horn(0, -0.5, 0.16, 0, -0.8, 0.05), skin.Lit(-0.4))
	b.solid(disc(0, -0.84, 0.09), glow)
	b.solid(slab(0, 0.5, 0.5, 0.4, 0.2), skin.Lit(-0.2))
	b.solid(slab(0, -0.1, 0.72, 0.52, 0.3), skin)
	b.solid(slab(0, -0.06, 0.58, 0.36, 0.24), dark)
	b.solid(slab(0, 0.62, 0.34, 0.17, 0.08), dark)
	for side := range bothSides {
		b.flat(disc(side*0.46, -0.06, 0.04), glow)
	}
}
