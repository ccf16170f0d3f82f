// Package paint draws shapes into images, in plain Go. Every operation is
// clipped to the image's bounds, so a large picture can be painted strip by strip.
package paint

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Color is not premultiplied. The zero Color is transparent.
type Color struct{ R, G, B, A uint8 }

// RGB is the opaque colour 0xRRGGBB.
func RGB(hex uint32) Color { return Color{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255} }

// White is opaque white.
func White() Color { return RGB(0xFFFFFF) }

// Black is opaque black.
func Black() Color { return RGB(0) }

// ParseColor reads "#RGB", "#RRGGBB" or "#RRGGBBAA". The # is optional.
func ParseColor(text string) (Color, error) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	n, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 8 {
		return Color{}, fmt.Errorf(`%q is not a colour; write "#RRGGBB" or "#RRGGBBAA"`, text)
	}
	return Color{uint8(n >> 24), uint8(n >> 16), uint8(n >> 8), uint8(n)}, nil
}

// Mix goes from c to other as t goes from 0 to 1.
func (c Color) Mix(other Color, t float32) Color {
	w := int32(Clamp(t) * 256)
	mix := func(a, b uint8) uint8 { return uint8(int32(a) + (int32(b)-int32(a))*w>>8) }
	return Color{mix(c.R, other.R), mix(c.G, other.G), mix(c.B, other.B), mix(c.A, other.A)}
}

// Lit moves towards white for a positive amount and towards black for a negative one.
func (c Color) Lit(amount float32) Color {
	if amount < 0 {
		return c.Mix(Color{A: c.A}, -amount)
	}
	return c.Mix(Color{255, 255, 255, c.A}, amount)
}

// Faded multiplies the opacity.
func (c Color) Faded(opacity float32) Color {
	c.A = uint8(float32(c.A)*Clamp(opacity) + 0.5)
	return c
}

// Opaque is the colour at full opacity.
func (c Color) Opaque() Color {
	c.A = 255
	return c
}

// Clamp limits a value to between 0 and 1.
func Clamp(v float32) float32 {
	if v < 0 {
		return 0
	}
	if v > 1 {
		return 1
	}
	return v
}

// Abs is the magnitude of v.
func Abs(v float32) float32 {
	return math.Float32frombits(math.Float32bits(v) &^ (1 << 31))
}

// Noise is a repeatable value from 0 up to 1 for a pair of whole numbers.
func Noise(a, b int) float32 {
	h := uint32(a)*0x9E3779B1 ^ uint32(b)*0x85EBCA77 + 0x165667B1
	h = (h ^ h>>15) * 0x2C1B3C6D
	h = (h ^ h>>12) * 0x297A2D39
	return float32((h^h>>15)>>8) / (1 << 24)
}
