package plan

// maxWidth is the most positions that a search keeps from one piece to the next.
const maxWidth = 256

// node is a position, and how the search came to it.
type node struct {
	Position
	// first is the index of the move that the line began with.
	first int16
	// reward sums the line's moves, and value adds the position's prospects.
	reward, value int32
}

// beam keeps the best of the nodes offered to it.
type beam struct {
	nodes [maxWidth]node
	keys  [maxWidth]uint32
	// order is a heap with the worst node on top, until sort makes it best first.
	order       [maxWidth]ranked
	size, width int
}

type ranked struct{ value, slot int32 }

func (b *beam) reset(width int) { b.size, b.width = 0, min(max(width, 1), maxWidth) }

// wants reports whether a node of this value would be kept.
func (b *beam) wants(value int32) bool { return b.size < b.width || value > b.order[0].value }

// offer keeps a wanted node. Of two ways to the same position, only the better stays.
func (b *beam) offer(n *node) {
	key := n.key()
	for slot, other := range b.keys[:b.size] {
		if other == key && b.nodes[slot].Position == n.Position {
			b.improve(slot, n)
			return
		}
	}
	slot := b.size
	if b.size < b.width {
		b.size++
		b.rise(slot, ranked{n.value, int32(slot)})
	} else {
		slot = int(b.order[0].slot)
		b.sink(0, b.size, ranked{n.value, int32(slot)})
	}
	b.nodes[slot], b.keys[slot] = *n, key
}

func (b *beam) improve(slot int, n *node) {
	if n.value <= b.nodes[slot].value {
		return
	}
	b.nodes[slot] = *n
	at := 0
	for int(b.order[at].slot) != slot {
		at++
	}
	b.sink(at, b.size, ranked{n.value, int32(slot)})
}

func (b *beam) rise(at int, r ranked) {
	for ; at > 0 && b.order[(at-1)/2].value > r.value; at = (at - 1) / 2 {
		b.order[at] = b.order[(at-1)/2]
	}
	b.order[at] = r
}

func (b *beam) sink(at, size int, r ranked) {
	for child := 2*at + 1; child < size; at, child = child, 2*child+1 {
		if child+1 < size && b.order[child+1].value < b.order[child].value {
			child++
		}
		if b.order[child].value >= r.value {
			break
		}
		b.order[at] = b.order[child]
	}
	b.order[at] = r
}

func (b *beam) sort() {
	for end := b.size - 1; end > 0; end-- {
		worst := b.order[0]
		b.sink(0, end, b.order[end])
		b.order[end] = worst
	}
}

// at is the node of some rank, once sorted.
func (b *beam) at(rank int) *node { return &b.nodes[b.order[rank].slot] }

func (p *Position) key() uint32 {
	key := uint64(p.Held)
	for _, column := range &p.Board {
		key = key*31 + column>>32
	}
	return uint32(key)
}
