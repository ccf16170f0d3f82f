package coach

import "bitfall/arcade/engine"

const (
	maxSamples = 48
	// pacePieces is the fewest pieces that a pace is taken over, so that it does not jump with each.
	pacePieces     = 6
	ticksPerMinute = 60 * engine.TicksPerSecond
)

// Sample is a stretch of a game.
type Sample struct {
	// Height is the stack's highest, in rows, and Pace is in pieces a minute.
	Height, Pace int
}

// lock is when a piece settled, in ticks of play, and the height of the stack that it left.
type lock struct{ ticks, height int32 }

func sampleAt(ticks, length, samples int) int {
	return min(int(int64(ticks)*int64(samples)/int64(max(length, 1))), samples-1)
}

func graph(locks []lock, length int) []Sample {
	samples := make([]Sample, min(len(locks), maxSamples))
	height, end := 0, 0
	for i := range samples {
		first := end
		samples[i].Height = height
		for ; end < len(locks) && sampleAt(int(locks[end].ticks), length, len(samples)) == i; end++ {
			height = int(locks[end].height)
			samples[i].Height = max(samples[i].Height, height)
		}
		missing := max(pacePieces-(end-first), 0)
		from := max(first-missing/2, 0)
		to := min(max(end, from+pacePieces), len(locks))
		samples[i].Pace = pace(locks, max(min(from, to-pacePieces), 0), to)
	}
	return samples
}

// pace is that of locks[from:to].
func pace(locks []lock, from, to int) int {
	ticks := locks[to-1].ticks
	if from > 0 {
		ticks -= locks[from-1].ticks
	}
	return (to - from) * ticksPerMinute / int(max(ticks, 1))
}
