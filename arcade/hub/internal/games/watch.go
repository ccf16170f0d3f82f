package games

import (
	"slices"
	"time"

	"bitfall/arcade/hub/internal/record"
	"bitfall/arcade/internal/wire"
)

const (
	// recordRank is the worst rank that is a Record.
	recordRank = 10
	// keptRecords is how many a slow watcher can catch up on.
	keptRecords = 64
	// freshFor is how long after its end a game is news.
	freshFor = 5 * time.Minute
)

// A Record is a game that has just entered a top ten. Its name is often entered some seconds later.
type Record struct {
	// Seq orders records, alike on every hub.
	Seq   record.Seq
	Game  wire.GameID
	Table TableID
	// Ranks are as it entered, and 0 outside the top ten. Ranks.AllTime == 1 is the best ever.
	Ranks Ranks
}

// Watch never blocks. It gives the latest records after a Seq, oldest first, and a channel that is closed when any
// table may next look different: by a new game, a name or the operator's doing. It stays open when the day turns.
// A watcher that wants no old records begins from View.Position.
func (g *Games) Watch(after record.Seq) (records []Record, changed <-chan struct{}) {
	g.mutex.RLock()
	defer g.mutex.RUnlock()
	first := slices.IndexFunc(g.records, func(r Record) bool { return r.Seq > after })
	if first < 0 {
		return nil, g.changed
	}
	return slices.Clone(g.records[first:]), g.changed
}

// Revision grows whenever a table may look different, as in Watch.
func (g *Games) Revision(id TableID) int {
	g.mutex.RLock()
	defer g.mutex.RUnlock()
	if s := g.tables[id]; s != nil {
		return g.revision + s.revision
	}
	return g.revision
}

// edit changes what is in memory, and wakes the watchers.
func (g *Games) edit(change func()) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	change()
	close(g.changed)
	g.changed = make(chan struct{})
}

// place puts a game on its table or takes it off, after the stream's entry seq.
func (g *Games) place(seq record.Seq, id wire.GameID, p placing) {
	calendar, fresh := g.calendar(), g.house.Now().Sub(time.Unix(int64(p.at), 0)) < freshFor
	g.edit(func() {
		s := g.tables[p.table]
		s.revision++
		if !p.ranked {
			s.remove(p.entry)
			g.records = slices.DeleteFunc(g.records, func(r Record) bool { return r.Game == id })
		} else if s.add(p.entry) && fresh {
			if ranks := s.ranks(p.entry, calendar, recordRank); ranks != (Ranks{}) {
				g.records = append(g.records[max(len(g.records)+1-keptRecords, 0):], Record{seq, id, p.table, ranks})
			}
		}
	})
}
