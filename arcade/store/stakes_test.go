package store

import "testing"

func TestAStakeAndAnExtendedReplayOutlastARestart(t *testing.T) {
	dir := t.TempDir()
	c := start(t, dir)
	game := c.play(42)
	c.awaitSaved()
	same(t, "the replay as saved", c.replay(game), replayOf(42))
	c.ledger.ExtendReplay(game, []byte("whole"))
	c.ledger.ServiceCredit()
	c.ledger.Stake("battle", 1, 1)
	c.awaitSaved()
	same(t, "the replay once extended", c.replay(game), []byte("whole"))
	must(t, c.Close())

	c = start(t, dir)
	credits := c.ledger.Credits()
	c.ledger.ReturnStake(1)
	c.ledger.ReturnStake(1)
	same(t, "the credits returned", c.ledger.Credits()-credits, 1)
	same(t, "the replay after a restart", c.replay(game), []byte("whole"))
}
