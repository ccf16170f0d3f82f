package engine

// Signal is a set of things that happened in one tick.
type Signal uint16

// The signals.
const (
	// Entered is a piece coming from the queue.
	Entered Signal = 1 << iota
	Shifted
	Turned
	// Swapped is a use of hold.
	Swapped
	SoftDropped
	HardDropped
	// Landed is the piece coming to rest, whether or not it locks.
	Landed
	// Locked means that Report.Lock is filled in.
	Locked
	// Collapsed is the stack falling at the end of a clear.
	Collapsed
	LevelRose
	GradeRose
	// GarbageRose means that Lock.Risen rows came up.
	GarbageRose
	// Ended is the game topping out or reaching its goal.
	Ended
	// MedalWon is a new medal, or a better metal.
	MedalWon
)

// Has reports whether any of the wanted signals is in the set.
func (s Signal) Has(wanted Signal) bool { return s&wanted != 0 }

// Report is what one tick did, for sound, effects and records.
type Report struct {
	Signals Signal
	Lock    Lock
}

// Lock describes a piece settling.
type Lock struct {
	Piece Piece
	Cells [4]Point
	// Dropped is the rows it fell by hard drop.
	Dropped int
	Lines   int
	// Rows are the cleared rows, where they stood.
	Rows       RowSet
	Spin       Spin
	BackToBack bool
	// Combo is 0 for the first of a run of clearing pieces, 1 for the next.
	Combo   int
	Perfect bool
	// Points excludes what Modern pays for dropping.
	Points int
	// Attack is the rows that the clear is worth in versus, and Sent those left after cancelling.
	Attack, Sent int
	Risen        int
}

// big reports whether the lock is a clear that starts or continues a back-to-back chain.
func (l *Lock) big() bool { return l.Lines == 4 || l.Lines > 0 && l.Spin != NoSpin }

// Stats is a game's running totals.
type Stats struct {
	Score, Lines int
	// Ticks counts play, from the tick in which the first piece enters.
	Ticks int
	// Pieces counts locks, and Dealt the pieces that came from the queue.
	Pieces int
	Dealt  [Kinds]int
	// Clears counts clears of 1 to 4 lines.
	Clears [4]int
	// Spins counts T-spins that cleared lines.
	Spins, Perfects, BestCombo int
	// BigClearLines counts lines from four-line clears and T-spins.
	BigClearLines int
	// Sent rows went to the opponent. Cancelled and Risen are incoming rows.
	Sent, Cancelled, Risen int
}

func (s *Stats) count(lock *Lock) {
	s.Pieces++
	if lock.Lines == 0 {
		return
	}
	s.Lines += lock.Lines
	s.Clears[lock.Lines-1]++
	s.BestCombo = max(s.BestCombo, lock.Combo)
	if lock.Spin != NoSpin {
		s.Spins++
	}
	if lock.Perfect {
		s.Perfects++
	}
	if lock.big() {
		s.BigClearLines += lock.Lines
	}
}

func (s Stats) plus(more Stats) Stats {
	s.Score += more.Score
	s.Lines += more.Lines
	s.Ticks += more.Ticks
	s.Pieces += more.Pieces
	for i := range s.Dealt {
		s.Dealt[i] += more.Dealt[i]
	}
	for i := range s.Clears {
		s.Clears[i] += more.Clears[i]
	}
	s.Spins += more.Spins
	s.Perfects += more.Perfects
	s.BestCombo = max(s.BestCombo, more.BestCombo)
	s.BigClearLines += more.BigClearLines
	s.Sent += more.Sent
	s.Cancelled += more.Cancelled
	s.Risen += more.Risen
	return s
}
