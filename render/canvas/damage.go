package canvas

const (
	tileShift = 5
	tileSide  = 1 << tileShift
)

// damage finds the parts of the output that differ from the last frame.
// Each tile keeps a hash of the commands that touch it, in order.
type damage struct {
	output        Box
	columns, rows int
	now, before   []uint64
	boxes         []Box
}

func newDamage(w, h int) damage {
	columns, rows := (w+tileSide-1)>>tileShift, (h+tileSide-1)>>tileShift
	return damage{
		output: Box{W: w, H: h}, columns: columns, rows: rows,
		now: make([]uint64, columns*rows), before: make([]uint64, columns*rows),
		boxes: make([]Box, 0, (columns/2+1)*rows),
	}
}

func mix(hash, value uint64) uint64 {
	hash = (hash ^ value) * 0x9E3779B97F4A7C15
	return hash ^ hash>>29
}

// stir mixes a value into the tiles under a box, which must lie inside the output.
func (d *damage) stir(tiles []uint64, b Box, value uint64) {
	left, right := b.X>>tileShift, (b.Right()-1)>>tileShift
	for y := b.Y >> tileShift; y <= (b.Bottom()-1)>>tileShift; y++ {
		row := tiles[y*d.columns+left : y*d.columns+right+1]
		for i := range row {
			row[i] = mix(row[i], value)
		}
	}
}

// spoil has a box redrawn although its commands are the same.
func (d *damage) spoil(b Box) { d.stir(d.before, b, 1) }

// compare returns boxes that cover every changed tile and do not overlap. They are valid until the next call.
func (d *damage) compare(commands []command) []Box {
	clear(d.now)
	for i := range commands {
		d.stir(d.now, commands[i].to, commands[i].hash())
	}
	d.boxes = d.boxes[:0]
	for y := range d.rows {
		now, before := d.now[y*d.columns:][:d.columns], d.before[y*d.columns:][:d.columns]
		for x := 0; x < len(now); x++ {
			start := x
			for x < len(now) && now[x] != before[x] {
				x++
			}
			if x > start {
				d.add(Box{start * tileSide, y * tileSide, (x - start) * tileSide, tileSide}.Intersect(d.output))
			}
		}
	}
	d.now, d.before = d.before, d.now
	return d.boxes
}

// add lengthens the box just above a run of tiles, if that is as wide.
func (d *damage) add(run Box) {
	for i := len(d.boxes) - 1; i >= 0; i-- {
		if b := &d.boxes[i]; b.X == run.X && b.W == run.W && b.Bottom() == run.Y {
			b.H += run.H
			return
		}
	}
	d.boxes = append(d.boxes, run)
}
