package games

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"bitfall/arcade/hub/internal/judge"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
)

const (
	// maxPlaying is the most replays that are played at once, and so are in memory.
	maxPlaying = 4
	// maxUnderWay is the most games that are being played or having their verdicts stored.
	maxUnderWay = 32
	// lookAgain is the wait after a failure, and between a hub's looks at whether it has come to lead.
	lookAgain = time.Second
)

var errWithdrawn = errors.New("its cabinet has taken the game back")

func (g *Games) wakeVerifier() {
	select {
	case g.arrived <- struct{}{}:
	default:
	}
}

// verifier judges the games that wait, the latest to be played first, so that a backlog holds up no fresh game.
// The tables are its only queue: a verdict that is lost leaves its game waiting.
type verifier struct {
	*Games
	// playing holds a token for each replay that is being played.
	playing chan struct{}
	running sync.WaitGroup

	mutex    sync.Mutex
	underWay map[wire.GameID]bool
}

func (g *Games) verify(ctx context.Context) {
	// With two at least, one long replay holds up no other.
	workers := min(max(runtime.GOMAXPROCS(0), 2), maxPlaying)
	v := &verifier{Games: g, playing: make(chan struct{}, workers), underWay: map[wire.GameID]bool{}}
	defer v.running.Wait()
	for reconsidered := false; v.acquire(ctx); {
		var id wire.GameID
		if g.house.Leads() {
			if !reconsidered {
				reconsidered = true
				v.running.Go(func() { v.reconsider(ctx) })
			}
			id = v.next(ctx)
		}
		if id != "" {
			v.running.Go(func() { v.settle(ctx, id) })
			continue
		}
		<-v.playing
		select {
		case <-ctx.Done():
		case <-g.arrived:
		case <-time.After(lookAgain):
		}
	}
}

func (v *verifier) acquire(ctx context.Context) bool {
	select {
	case v.playing <- struct{}{}:
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}

// next takes the game to judge, or gives "".
func (v *verifier) next(ctx context.Context) wire.GameID {
	// The lock keeps a game from being settled between the query and the look at underWay.
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if len(v.underWay) >= maxUnderWay {
		return ""
	}
	waiting, err := view.Rows(ctx, v.house.View.DB, view.Column[wire.GameID],
		"SELECT id FROM games WHERE verdict = 'waiting' ORDER BY at DESC LIMIT ?", len(v.underWay)+1)
	v.complain(ctx, "", err)
	for _, id := range waiting {
		if !v.underWay[id] {
			v.underWay[id] = true
			return id
		}
	}
	return ""
}

// settle gives up its token before it stores the verdict, so that the disk keeps no processor idle.
func (v *verifier) settle(ctx context.Context, id wire.GameID) {
	finding, err := v.play(ctx, id)
	<-v.playing
	if err == nil {
		err = v.house.View.Commit(ctx, judged{id, finding})
	}
	if err == nil && finding.Fault != "" {
		v.house.Log.Warn("a game is refused", "game", id, "reason", finding.Detail)
	} else if err != nil && !errors.Is(err, errWithdrawn) {
		v.complain(ctx, id, err)
		select {
		case <-ctx.Done():
		case <-time.After(5 * lookAgain):
		}
	}
	v.mutex.Lock()
	delete(v.underWay, id)
	v.mutex.Unlock()
	v.wakeVerifier()
}

func (v *verifier) complain(ctx context.Context, id wire.GameID, err error) {
	if err != nil && ctx.Err() == nil {
		v.house.Log.Warn("verification failed, and will be tried again", "game", id, "error", err)
	}
}

func (v *verifier) play(ctx context.Context, id wire.GameID) (judge.Finding, error) {
	found, err := v.read(ctx, "WHERE g.id = ?", id)
	if err != nil {
		return judge.Finding{}, err
	} else if len(found) == 0 {
		return judge.Finding{}, errWithdrawn
	}
	file, err := v.Replay(ctx, id)
	if errors.Is(err, ErrNotFound) {
		return judge.Finding{Fault: judge.Unreadable, Detail: "the pieces that the cabinet sent do not make a replay"}, nil
	} else if err != nil {
		return judge.Finding{}, err
	}
	claim := found[0].Game
	claim.Day = ledger.Day(found[0].entry.day)
	return judge.Check(ctx, claim, file)
}

// reconsider plays again, once after each start, the games whose refusal may have been the hub's doing:
// it was older than the cabinet, or too busy.
func (v *verifier) reconsider(ctx context.Context) {
	const most = 10_000
	ids, err := view.Rows(ctx, v.house.View.DB, view.Column[wire.GameID],
		"SELECT id FROM games WHERE fault != '' AND fault IN (?, ?, ?) ORDER BY row DESC LIMIT ?",
		judge.Unreadable, judge.TooSlow, judge.Crashed, most)
	v.complain(ctx, "", err)
	for _, id := range ids {
		if !v.acquire(ctx) {
			return
		}
		finding, err := v.play(ctx, id)
		<-v.playing
		if err == nil && finding.Fault == "" {
			err = v.house.View.Commit(ctx, judged{id, finding})
		}
		v.complain(ctx, id, err)
	}
}
