package paint

import "image"

// Field holds each pixel's distance to the edge of a shape, negative inside.
// One field gives a shape's fill, outline, bevel and glow.
type Field struct {
	Rect image.Rectangle
	// Reach is the greatest distance that the field records.
	Reach     float32
	distances []float32
}

// NewField returns a field with no shape in it.
func NewField(r image.Rectangle, reach float32) *Field {
	f := &Field{Rect: r, Reach: reach, distances: make([]float32, r.Dx()*r.Dy())}
	for i := range f.distances {
		f.distances[i] = reach
	}
	return f
}

// At is the distance at a pixel.
func (f *Field) At(x, y int) float32 {
	x, y = x-f.Rect.Min.X, y-f.Rect.Min.Y
	if width := f.Rect.Dx(); uint(x) < uint(width) && uint(y) < uint(f.Rect.Dy()) {
		return f.distances[y*width+x]
	}
	return f.Reach
}

// Add joins a shape that lies between two corners to the field.
func (f *Field) Add(from, to Point, distance func(x, y float32) float32) {
	r := image.Rect(floor(from.X-f.Reach), floor(from.Y-f.Reach), floor(to.X+f.Reach)+1, floor(to.Y+f.Reach)+1)
	r = r.Intersect(f.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := f.distances[(y-f.Rect.Min.Y)*f.Rect.Dx()+r.Min.X-f.Rect.Min.X:][:r.Dx()]
		for i := range row {
			if d := distance(float32(r.Min.X+i)+0.5, float32(y)+0.5); d < row[i] {
				row[i] = d
			}
		}
	}
}

// AddBox joins an upright rectangle to the field.
func (f *Field) AddBox(from, to Point) {
	f.Add(from, to, func(x, y float32) float32 { return Greater(Greater(from.X-x, x-to.X), Greater(from.Y-y, y-to.Y)) })
}

// Paint lays a colour over the shape, grown by some pixels.
func (f *Field) Paint(img *image.RGBA, grow float32, crisp bool, c Color) {
	r := f.Rect.Intersect(img.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := f.distances[(y-f.Rect.Min.Y)*f.Rect.Dx():][:f.Rect.Dx()]
		for i := 0; i < len(row); i++ {
			from := i
			for i < len(row) && row[i]-grow <= -0.5 {
				i++
			}
			if i > from {
				run(img, f.Rect.Min.X+from, f.Rect.Min.X+i, y, c)
			}
			if i < len(row) && row[i]-grow < 0.5 {
				run(img, f.Rect.Min.X+i, f.Rect.Min.X+i+1, y, c.Faded(Cover(row[i]-grow, crisp)))
			}
		}
	}
}

// Swept is the shape dragged downwards by some pixels.
func (f *Field) Swept(depth int) *Field {
	swept := &Field{Rect: f.Rect, Reach: f.Reach, distances: append([]float32(nil), f.distances...)}
	for done := 0; done < depth; {
		step := min(done+1, depth-done)
		offset := step * f.Rect.Dx()
		for i := len(swept.distances) - 1; i >= offset; i-- {
			if above := swept.distances[i-offset]; above < swept.distances[i] {
				swept.distances[i] = above
			}
		}
		done += step
	}
	return swept
}

// Greater is max without its care for NaN, which costs a third of the time in a per-pixel loop.
func Greater(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// Cover is how much of a pixel lies inside an edge at that distance.
func Cover(distance float32, crisp bool) float32 {
	switch {
	case !crisp:
		return Clamp(0.5 - distance)
	case distance < 0.01:
		return 1
	default:
		return 0
	}
}
