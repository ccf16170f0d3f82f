package engine

// maxAttacks bounds the queue. Further attacks join the last one.
const maxAttacks = 16

type attack struct {
	// due is the first tick of play in which the rows may rise.
	rows, due    int32
	hole, sender int8
}

// garbageQueue is the attacks waiting to rise, oldest first.
type garbageQueue struct {
	attacks [maxAttacks]attack
	length  int
	// holes is apart from the dealer, so that garbage cannot disturb the pieces.
	holes Random
	// lastSender is the side that sent the last row to rise.
	lastSender int8
	// spared is the shares of a row that a Handicap has let through so far.
	spared int8
}

func (q *garbageQueue) rows() int {
	total := 0
	for _, a := range q.attacks[:q.length] {
		total += int(a.rows)
	}
	return total
}

// dueRows counts the rows whose warning is over at a tick.
func (q *garbageQueue) dueRows(tick int) int {
	total := 0
	for _, a := range q.attacks[:q.length] {
		if int(a.due) <= tick {
			total += int(a.rows)
		}
	}
	return total
}

// receive queues an attack, as far as the handicap lets it through.
func (g *Game) receive(rows int, sender Side) {
	if rows = g.handicap.soften(rows, &g.incoming.spared); rows > 0 {
		g.incoming.add(rows, sender)
		g.incoming.warnUntil(g.stats.Ticks + g.rules.Versus.Warning)
	}
}

// warnUntil keeps the newest attack from rising before a tick.
func (q *garbageQueue) warnUntil(tick int) { q.attacks[q.length-1].due = int32(tick) }

// seen is the queue as its meter shows it at a tick: the rows that are due, and the rest. It has no holes or senders.
func (q *garbageQueue) seen(tick int) (shown garbageQueue) {
	shown.add(q.dueRows(tick), Nobody)
	for _, a := range q.attacks[:q.length] {
		if int(a.due) > tick {
			shown.add(int(a.rows), Nobody)
			shown.warnUntil(int(a.due))
		}
	}
	return shown
}

// nextDue is the first tick after this one at which a warning ends, or this one if none does.
func (q *garbageQueue) nextDue(tick int) int {
	for _, a := range q.attacks[:q.length] {
		if int(a.due) > tick {
			return int(a.due)
		}
	}
	return tick
}

// IncomingDue is how many of the Incoming rows may rise now, and the ticks until more may.
func (g *Game) IncomingDue() (rows, ticksToMore int) {
	now := g.stats.Ticks
	return g.incoming.dueRows(now), g.incoming.nextDue(now) - now
}

func (q *garbageQueue) add(rows int, sender Side) {
	if rows == 0 {
		return
	}
	if q.length < maxAttacks {
		q.attacks[q.length] = attack{hole: int8(q.holes.Below(Width)), sender: int8(sender)}
		q.length++
	}
	q.attacks[q.length-1].rows += int32(rows)
}

// take removes the oldest row and returns it. The rest of its attack may then move its hole.
func (q *garbageQueue) take(holeChange int) Row {
	oldest := &q.attacks[0]
	row := FullRow &^ ColumnBit(int(oldest.hole))
	oldest.rows--
	if oldest.rows == 0 {
		copy(q.attacks[:], q.attacks[1:])
		q.length--
	} else if holeChange > 0 && q.holes.Below(100) < holeChange {
		oldest.hole = (oldest.hole + 1 + int8(q.holes.Below(Width-1))) % Width
	}
	return row
}

// Worth is the rows that a clear sends, before any are cancelled.
func (v *Versus) Worth(lock *Lock) int {
	if lock.Perfect {
		return v.Perfect
	}
	table := v.Lines[:]
	switch {
	case lock.Spin == MiniSpin && lock.Lines <= len(v.Minis):
		table = v.Minis[:]
	case lock.Spin != NoSpin:
		table = v.Spins[:]
	}
	rows := table[lock.Lines-1]
	if lock.BackToBack {
		rows += v.BackToBack
	}
	if len(v.Combo) > 0 {
		rows += v.Combo[min(lock.Combo, len(v.Combo)-1)]
	}
	return rows
}

// tradeGarbage cancels and sends after a clear, or lets rows rise after any other lock.
// It reports false if they pushed a cell off the top.
func (g *Game) tradeGarbage(lock *Lock) bool {
	v := g.rules.Versus
	if v == nil {
		return true
	}
	if lock.Lines > 0 {
		lock.Attack = v.Worth(lock) + g.handicap.extraRows()
		for lock.Sent = lock.Attack; lock.Sent > 0 && g.incoming.length > 0; lock.Sent-- {
			g.incoming.take(0)
			g.stats.Cancelled++
		}
		g.stats.Sent += lock.Sent
		return true
	}
	for lock.Risen < v.MaxRise && g.incoming.dueRows(g.stats.Ticks) > 0 {
		g.incoming.lastSender = g.incoming.attacks[0].sender
		row := g.incoming.take(v.HoleChange)
		lock.Risen++
		g.stats.Risen++
		g.signal(GarbageRose)
		if !g.pushUp(row) {
			return false
		}
	}
	return true
}
