package games

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"sort"

	"bitfall/arcade/ledger"
)

// blockSize is the most entries in a block. It bounds what one insertion moves.
const blockSize = 1024

// An entry is a ranked game's place in the order of its table. It takes 24 bytes, and never changes.
type entry struct {
	// major and minor are the game's sort key: the smaller is the better.
	major int64
	minor int32
	// at is in Unix seconds, and day is a ledger.Day.
	at  uint32
	day int32
	row uint32
}

// keyOf packs ledger.Game.SortKey. No real game comes near its bounds.
func keyOf(game ledger.Game) (major int64, minor int32) {
	const bound = 1 << 60
	key := game.SortKey()
	return key[0]*4*bound + min(max(key[1], -bound), bound), clamp32(key[2])
}

func clamp32(n int64) int32 { return int32(min(max(n, math.MinInt32), math.MaxInt32)) }

// compareEntries gives a tie to the game that finished first.
func compareEntries(a, b entry) int {
	if a.major != b.major {
		return cmp.Compare(a.major, b.major)
	}
	return cmp.Or(cmp.Compare(a.minor, b.minor), cmp.Compare(a.at, b.at), cmp.Compare(a.row, b.row))
}

// A stretch is a period of one table, with both ends in it: in days for a daily table, and otherwise in seconds.
type stretch struct{ first, last int64 }

func allTime() stretch { return stretch{math.MinInt64, math.MaxInt64} }

func (s stretch) has(when int64) bool { return s.first <= when && when <= s.last }

// A block is a run of entries in order. None of them lies outside its bounds.
type block struct {
	entries []entry
	bounds  stretch
}

// standings is a table's ranked games, best first. One order serves every period: counting through a million
// entries takes about a millisecond, which SQLite needs for a few thousand.
type standings struct {
	Table
	// No block is empty.
	blocks []block
	// revision counts the changes to its games.
	revision int
}

func (s *standings) when(e *entry) int64 {
	if s.Daily {
		return int64(e.day)
	}
	return int64(e.at)
}

func (s *standings) newBlock(entries []entry) block {
	b := block{entries, stretch{math.MaxInt64, math.MinInt64}}
	for i := range entries {
		b.widen(s.when(&entries[i]))
	}
	return b
}

func (b *block) widen(when int64) {
	b.bounds = stretch{min(b.bounds.first, when), max(b.bounds.last, when)}
}

// fill takes all of an empty table's entries, in any order.
func (s *standings) fill(entries []entry) {
	slices.SortFunc(entries, compareEntries)
	for chunk := range slices.Chunk(entries, blockSize) {
		s.blocks = append(s.blocks, s.newBlock(slices.Clone(chunk)))
	}
	s.Games = len(entries)
}

// find gives where an entry is, or would go. There must be a block.
func (s *standings) find(e entry) (block, index int, present bool) {
	block = sort.Search(len(s.blocks)-1, func(i int) bool { return compareEntries(e, s.blocks[i+1].entries[0]) < 0 })
	index, present = slices.BinarySearchFunc(s.blocks[block].entries, e, compareEntries)
	return block, index, present
}

// add reports whether the entry is new.
func (s *standings) add(e entry) bool {
	if len(s.blocks) == 0 {
		s.fill([]entry{e})
		return true
	}
	n, i, present := s.find(e)
	if present {
		return false
	}
	b := &s.blocks[n]
	b.entries = slices.Insert(b.entries, i, e)
	b.widen(s.when(&e))
	if all := b.entries; len(all) > blockSize {
		s.blocks = slices.Replace(s.blocks, n, n+1,
			s.newBlock(slices.Clone(all[:blockSize/2])), s.newBlock(slices.Clone(all[blockSize/2:])))
	}
	s.Games++
	return true
}

func (s *standings) remove(e entry) {
	if len(s.blocks) == 0 {
		return
	}
	n, i, present := s.find(e)
	if !present {
		return
	}
	if s.blocks[n].entries = slices.Delete(s.blocks[n].entries, i, i+1); len(s.blocks[n].entries) == 0 {
		s.blocks = slices.Delete(s.blocks, n, n+1)
	}
	s.Games--
}

// count is how many of some of a block's entries are in a stretch.
func (s *standings) count(b *block, entries []entry, in stretch) (n int) {
	switch {
	case b.bounds.last < in.first || b.bounds.first > in.last:
		return 0
	case in.has(b.bounds.first) && in.has(b.bounds.last):
		return len(entries)
	}
	for i := range entries {
		if in.has(s.when(&entries[i])) {
			n++
		}
	}
	return n
}

func (s *standings) total(in stretch) (n int) {
	for i := range s.blocks {
		n += s.count(&s.blocks[i], s.blocks[i].entries, in)
	}
	return n
}

// from yields the entries of a stretch, best first, after so many.
func (s *standings) from(in stretch, skip int) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		for i := range s.blocks {
			b := &s.blocks[i]
			if n := s.count(b, b.entries, in); n <= skip {
				skip -= n
				continue
			}
			for _, e := range b.entries {
				switch {
				case !in.has(s.when(&e)):
				case skip > 0:
					skip--
				case !yield(e):
					return
				}
			}
		}
	}
}

// rank is an entry's place in a stretch, from 1. It is 0 for one that is not there, or is below the worst asked for.
func (s *standings) rank(e entry, in stretch, worst int) int {
	if len(s.blocks) == 0 || !in.has(s.when(&e)) {
		return 0
	}
	n, index, present := s.find(e)
	rank := 1 + s.count(&s.blocks[n], s.blocks[n].entries[:index], in)
	for i := 0; i < n && rank <= worst; i++ {
		rank += s.count(&s.blocks[i], s.blocks[i].entries, in)
	}
	if !present || rank > worst {
		return 0
	}
	return rank
}
