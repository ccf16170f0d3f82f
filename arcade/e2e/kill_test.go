package e2e

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// The 200 kills are shared among cabinets that run side by side, since most of a kill is waiting.
const (
	killSites = 8
	killsEach = 25
)

func TestTheBooksBalanceAfterEveryKill(t *testing.T) {
	var sites sync.WaitGroup
	for n := range uint64(killSites) {
		sites.Go(func() { t.Run(fmt.Sprint(n), func(t *testing.T) { killRepeatedly(t, rand.New(rand.NewPCG(n, 0))) }) })
	}
	sites.Wait()
}

func killRepeatedly(t *testing.T, random *rand.Rand) {
	const price = 3
	s := newSite(t, "320x240", "coins.free_play = false", fmt.Sprintf("coins.coins_per_credit = %d", price),
		"cabinet.allow_exit = false", "timers.pause_seconds = 1", "modes.marathon.goal = '1 second'")
	// A visitor who never stops feeding coins, starting games and dropping pieces.
	visitor := s.Xdotool("key", "--delay", "40", "--repeat", "1000000", "5", "1", "space", "6", "2", "q")
	check(t, visitor.Start())
	t.Cleanup(func() {
		_ = visitor.Process.Kill()
		_ = visitor.Wait()
	})

	var before audit
	for kill := range killsEach {
		p := s.Launch()
		// The kills fall during start-up, among the coins, and around a score being stored.
		switch kill % 5 {
		case 0:
			time.Sleep(time.Duration(random.IntN(300)) * time.Millisecond)
		case 1, 2:
			eventually(t, "a coin", func() bool { return len(s.Events("coin")) > 0 })
			time.Sleep(time.Duration(random.IntN(700)) * time.Millisecond)
		default:
			eventually(t, "a game to end", func() bool { return len(s.GamesEnded()) > 0 })
			time.Sleep(time.Duration(random.IntN(1<<random.IntN(9))) * time.Millisecond)
		}
		p.Stop(syscall.SIGKILL)

		now := s.audit()
		// Until the database is first made, the audit warns that there is none.
		if now.Coins == 0 && before.Coins == 0 && strings.Contains(now.Warning, "no books") {
			continue
		}
		if now.Coins != price*now.Lifetime.Bought+now.Units || now.Lifetime.Bought != now.Lifetime.Spent+now.Credits ||
			now.Lifetime.Spent != now.Games || now.StoredGames > now.Games || now.Warning != "" {
			t.Fatalf("kill %d: the books do not balance: %+v", kill, now)
		}
		if now.Coins < before.Coins || now.Games < before.Games || now.StoredGames < before.StoredGames {
			t.Fatalf("kill %d: the books went back from %+v to %+v", kill, before, now)
		}
		before = now
	}
	if before.Coins == 0 || len(before.Scores) == 0 {
		t.Fatalf("nothing was at stake: %+v", before)
	}
	for _, score := range before.Scores {
		check(t, s.Command("audit", "--replay", fmt.Sprint(score.ID), "--out", "game").Run())
		check(t, s.Command("replay", "game", "--verify").Run())
	}
}
