package canvas

// Box is a rectangle of pixels.
type Box struct{ X, Y, W, H int }

// Right is the first column outside the box.
func (b Box) Right() int { return b.X + b.W }

// Bottom is the first row outside the box.
func (b Box) Bottom() int { return b.Y + b.H }

// MidX is the middle column.
func (b Box) MidX() int { return b.X + b.W/2 }

// MidY is the middle row.
func (b Box) MidY() int { return b.Y + b.H/2 }

// Empty reports whether the box holds no pixel.
func (b Box) Empty() bool { return b.W <= 0 || b.H <= 0 }

// Moved is the box shifted right and down.
func (b Box) Moved(dx, dy int) Box { return Box{b.X + dx, b.Y + dy, b.W, b.H} }

// Inset is the box less a margin on every side. A negative margin grows it.
func (b Box) Inset(dx, dy int) Box { return Box{b.X + dx, b.Y + dy, b.W - 2*dx, b.H - 2*dy} }

// Centred is a box of the given size around the same middle.
func (b Box) Centred(w, h int) Box { return Box{b.X + (b.W-w)/2, b.Y + (b.H-h)/2, w, h} }

// AtMost is the box shrunk about its middle, if it is larger than the given size.
func (b Box) AtMost(w, h int) Box { return b.Centred(min(w, b.W), min(h, b.H)) }

// Intersect is the part that two boxes share.
func (b Box) Intersect(o Box) Box {
	x, y := max(b.X, o.X), max(b.Y, o.Y)
	return Box{x, y, min(b.Right(), o.Right()) - x, min(b.Bottom(), o.Bottom()) - y}
}

// Row is the i-th of n equal rows.
func (b Box) Row(i, n int) Box { return Box{b.X, b.Y + i*(b.H/n), b.W, b.H / n} }

// Column is the i-th of n equal columns.
func (b Box) Column(i, n int) Box { return Box{b.X + i*(b.W/n), b.Y, b.W / n, b.H} }

// CutTop takes rows off the top, and returns them.
func (b *Box) CutTop(h int) Box {
	b.Y, b.H = b.Y+h, b.H-h
	return Box{b.X, b.Y - h, b.W, h}
}

// CutBottom takes rows off the bottom, and returns them.
func (b *Box) CutBottom(h int) Box {
	b.H -= h
	return Box{b.X, b.Bottom(), b.W, h}
}

// CutLeft takes columns off the left, and returns them.
func (b *Box) CutLeft(w int) Box {
	b.X, b.W = b.X+w, b.W-w
	return Box{b.X - w, b.Y, w, b.H}
}

// CutRight takes columns off the right, and returns them.
func (b *Box) CutRight(w int) Box {
	b.W -= w
	return Box{b.Right(), b.Y, w, b.H}
}
