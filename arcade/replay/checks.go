package replay

import (
	"encoding/binary"

	"bitfall/arcade/engine"
)

const (
	// checkpointTicks is the time between two full digests.
	checkpointTicks = 10 * engine.TicksPerSecond
	checkpointSize  = 4
	maxCheckBits    = 8
)

// digest sums up every tick so far, so that a difference that later heals still shows.
type digest uint32

func (d digest) with(m *engine.Match) digest {
	mixer := engine.Random(uint64(d)<<32 | uint64(m.Hash()))
	return digest(mixer.Next())
}

// checks is the evidence of how a match went: a few bits of the digest
// after every tick, and all of it at each checkpoint and at the end.
type checks struct {
	ticks int
	// width is the bits of each tick in packed, lowest bit first.
	width       int
	packed      []byte
	checkpoints []byte
}

func packedSize(ticks, width int) int { return (ticks*width + 7) / 8 }

func checkpointsSize(ticks int) int {
	return (ticks + checkpointTicks - 1) / checkpointTicks * checkpointSize
}

// agree reports whether the digest after a tick, counted from 1, is the recorded one as far as can be told.
func (c *checks) agree(tick int, sum digest) bool {
	if tick%checkpointTicks == 0 || tick == c.ticks {
		if binary.BigEndian.Uint32(c.checkpoints[checkpointsSize(tick)-checkpointSize:]) != uint32(sum) {
			return false
		}
	}
	for i := range c.width {
		bit := (tick-1)*c.width + i
		if c.packed[bit/8]>>(bit%8)&1 != byte(sum>>i)&1 {
			return false
		}
	}
	return true
}

// appendPacked appends the low width bits of each value.
func appendPacked(file, values []byte, width int) []byte {
	var pending uint
	count := 0
	for _, value := range values {
		pending |= uint(value) & (1<<width - 1) << count
		count += width
		if count >= 8 {
			file = append(file, byte(pending))
			pending, count = pending>>8, count-8
		}
	}
	if count > 0 {
		file = append(file, byte(pending))
	}
	return file
}
