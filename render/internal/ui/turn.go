package ui

// Turn has later drawing face the far side of a table, or the near side again. It ends any clip, and returns the way
// that drawing faced before. Boxes are always as their reader sees them.
func (p Pen) Turn(turned bool) (before bool) {
	before, p.turned = p.turned, turned
	p.Canvas.SetTurned(turned)
	p.Unclip()
	return before
}

// Turned reports whether drawing faces the far side of a table.
func (p Pen) Turned() bool { return p.turned }

// FromOpposite is a box as it is seen from the other side of the table.
func (p Pen) FromOpposite(b Box) Box {
	bounds := p.Canvas.Bounds()
	return Box{X: bounds.W - b.Right(), Y: bounds.H - b.Bottom(), W: b.W, H: b.H}
}

// upright is a box as it is seen from the near side.
func (p Pen) upright(b Box) Box {
	if p.turned {
		return p.FromOpposite(b)
	}
	return b
}
