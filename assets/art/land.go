package art

import (
	"cmp"
	"slices"

	"bitfall/assets/paint"
)

const (
	maxCubes = 4096
	maxQuads = 12288
	// ground is how far the floor lies under the eye, in blocks.
	ground = 3
)

// cube is a block of the landscape, by its nearest top-left corner. The eye is at 0, 0, 0, and y grows downwards.
type cube struct {
	x, y, z float32
	// glow is how brightly it shines by itself.
	glow float32
	// hidden are the faces that its neighbours cover.
	hideFront, hideLevel bool
}

func (b *Backdrop) build() {
	switch b.sky.Land {
	case City:
		b.raise(cityHeight)
	case Terraces:
		b.raise(terraceHeight)
	case Drift:
		b.scatter()
	case Tunnel:
		b.bore()
	}
	if b.sky.Land != Tunnel {
		b.pave()
	}
	slices.SortFunc(b.cubes, func(p, q cube) int {
		return cmp.Or(cmp.Compare(q.z, p.z), cmp.Compare(q.offAxis(), p.offAxis()),
			cmp.Compare(p.x, q.x), cmp.Compare(p.y, q.y))
	})
	for _, c := range b.cubes {
		b.addFaces(c)
	}
}

func (c cube) offAxis() float32 { return paint.Abs(c.x+0.5) + paint.Abs(c.y+0.5) }

func (b *Backdrop) project(x, y, z float32) paint.Point {
	return paint.Point{X: b.eye.X + x*b.focal/z, Y: b.eye.Y + y*b.focal/z}
}

func (b *Backdrop) place(c cube) {
	far := b.project(c.x+0.5, c.y+0.5, c.z+1)
	reach := b.focal / c.z
	if far.X > -reach && far.X < b.w+reach && far.Y > -reach && far.Y < b.h+reach && len(b.cubes) < maxCubes {
		b.cubes = append(b.cubes, c)
	}
}

func cityHeight(column, row int) int {
	aside := max(column, -column-1)
	if aside < 6 || row%4 > 1 || aside%3 == 2 {
		return 0
	}
	side := column >> 31
	tower := paint.Noise(aside/3*2+side, row/4)
	return int(tower*tower*float32(4+min(aside, 15)) + 1.2 + 2*paint.Noise(column, row/4))
}

func terraceHeight(column, row int) int {
	aside := max(column, -column-1)
	return int(float32(aside-4)*(0.3+0.35*paint.Noise(column>>2, row/4)) + 1.6*paint.Noise(column>>1, row/2) - 0.6)
}

// raise stands a column on each square of the floor, leaving out the blocks that cannot be seen.
func (b *Backdrop) raise(height func(column, row int) int) {
	const nearest, farthest = 8, 38
	for row := nearest; row < farthest; row++ {
		for column := -row - 4; column < row+4; column++ {
			inner := column - 1
			if column < 0 {
				inner = column + 1
			}
			top, before := height(column, row), height(column, row-1)
			if row == nearest {
				before = 0
			}
			for level := max(min(before, height(inner, row), top-1), 0); level < top; level++ {
				c := cube{
					x: float32(column), y: float32(ground - 1 - level), z: float32(row),
					hideFront: level < before, hideLevel: level < top-1,
				}
				if luck := paint.Noise(column*31+level, row); luck > 0.9 {
					c.glow = (luck - 0.87) * 6
				}
				b.place(c)
			}
		}
	}
}

func (b *Backdrop) scatter() {
	const pieces = "\x0f\x17\x47\x33\x36\x27\x63" // Two rows of four bits each.
	for i := range 110 {
		z := 8 + 42*paint.Noise(i, 3)
		x, y := (paint.Noise(i, 4)*2-1)*z*b.w/b.focal*0.55, ground-3-paint.Noise(i, 5)*z*b.h/b.focal*0.62
		if paint.Abs(x+1) < z*b.w/b.focal*0.17 {
			continue
		}
		for bit := range 8 {
			across, up := float32(bit%4), float32(bit/4)
			if i%3 == 0 {
				across, up = up, across
			}
			if pieces[i%len(pieces)]>>bit&1 != 0 {
				b.place(cube{x: x + across - 1, y: y - up + 1, z: z, glow: max(paint.Noise(i, 6)-0.7, 0) * 2})
			}
		}
	}
}

func (b *Backdrop) bore() {
	for ring := range 16 {
		for i := range 24 * 24 {
			x, y := float32(i%24-12), float32(i/24-12)
			d := chamfered(x+0.5, y+0.5, 9, 9, 5)
			if luck := paint.Noise(i, ring); d > 0 && d < 1.1+1.5*luck {
				b.place(cube{x: x, y: y, z: 7 + float32(ring)*2.5, glow: max(paint.Noise(ring, i)-0.88, 0) * 6})
			}
		}
	}
}

// pave rules the floor into squares.
func (b *Backdrop) pave() {
	const near, far = 3, 60
	line := b.sky.Sun.Mix(b.sky.Low, 0.4)
	for x := float32(-30); x <= 30; x++ {
		b.add(line.Faded(0.03), line.Faded(0.4),
			b.project(x-0.02, ground, far), b.project(x+0.02, ground, far),
			b.project(x+0.012, ground, near), b.project(x-0.012, ground, near))
	}
	for z := float32(near); z < far/2; z++ {
		y, c := b.project(0, ground, z).Y, line.Faded(1.8/z)
		thickness := max(b.focal/z/z*0.1, 1)
		b.add(c, c, paint.Point{Y: y}, paint.Point{X: b.w, Y: y},
			paint.Point{X: b.w, Y: y + thickness}, paint.Point{Y: y + thickness})
	}
}

func (b *Backdrop) add(top, bottom paint.Color, p, q, r, s paint.Point) {
	if len(b.quads) < maxQuads {
		b.quads = append(b.quads, paint.Quad{Corners: [4]paint.Point{p, q, r, s}, Top: top, Bottom: bottom})
	}
}

// addFaces shades a block against the light, and fades it into the air with distance.
func (b *Backdrop) addFaces(c cube) {
	at := b.project(c.x+0.5, c.y+0.5, c.z)
	haze := b.air(min(max(at.Y, b.eye.Y*0.72), b.eye.Y)).Mix(b.sky.Sun, b.glare(at.X, at.Y))
	fog := paint.Clamp((c.z - 7) / 40)
	stone := b.sky.Stone.Lit(0.1 * (paint.Noise(int(c.x*7+c.z*131), int(c.y)) - 0.7))
	tone := func(light float32) paint.Color {
		return stone.Lit(min(light, 0)).Mix(b.sky.Low.Mix(b.sky.Sun, 0.4), light).Mix(b.sky.Sun, c.glow).Mix(haze, fog)
	}
	// Faces overlap a little, or the sky would show along their smoothed edges.
	lap := 0.5 * c.z / b.focal
	left, right, top, bottom, front, back := c.x, c.x+1, c.y-lap, c.y+1+lap, c.z-0.03, c.z+1
	if x := min(max(0, left), right); x != 0 {
		b.add(tone(0.44), tone(0.2),
			b.project(x, top, front), b.project(x, top, back), b.project(x, bottom, back), b.project(x, bottom, front))
	}
	if y := min(max(0, top), bottom); y != 0 && !c.hideLevel {
		b.add(tone(0.45*paint.Clamp(y)+0.1), tone(0.2),
			b.project(left, y, front), b.project(right, y, front), b.project(right, y, back), b.project(left, y, back))
	}
	if c.hideFront {
		return
	}
	face := func(inset float32, upper, lower paint.Color) {
		b.add(upper, lower, b.project(c.x+inset, c.y+inset, front), b.project(c.x+1-inset, c.y+inset, front),
			b.project(c.x+1-inset, c.y+1-inset, front), b.project(c.x+inset, c.y+1-inset, front))
	}
	face(-lap, tone(0.1), tone(-0.55))
	if c.z < 26 {
		face(0.11, tone(-0.3), tone(-0.1))
	}
}
