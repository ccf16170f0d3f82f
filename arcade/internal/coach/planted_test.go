package coach_test

import (
	"bytes"
	"flag"
	"math/bits"
	"slices"
	"testing"

	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/coach"
	"bitfall/arcade/replay"
	"bitfall/config/configtest"
)

var (
	plantedGames = flag.Int("planted", 20, "the number of games with a planted blunder")
	plantedSeed  = flag.Uint64("planted-seed", 1, "the seed of the first of them")
	plantedSkill = flag.Int("planted-skill", int(bot.Top), "the skill of the bot that plays them")
	plantedHoles = flag.Int("planted-holes", 2, "the fewest cells that a planted blunder covers")
)

// plan is a game for bots to play.
type plan struct {
	setup  engine.Setup
	skill  bot.Skill
	pieces int
	// From piece blunderFrom on, unless that is 0, the first that can cover so many holes does so.
	blunderFrom, holes int
	side               engine.Side
}

// setupOf is a mode as the attract show plays it.
func setupOf(tb testing.TB, mode string, seed uint64, toml ...string) engine.Setup {
	m := configtest.Settings(tb, toml...).Mode(mode)
	setup := engine.Setup{Rules: m.Rules, Seed: seed, Level: m.DemoLevel}
	if m.Rules.Versus != nil {
		setup.Format = engine.Duel
	}
	return setup
}

func decoded(tb testing.TB, recorder *replay.Recorder) *replay.Replay {
	recorded, err := replay.Decode(bytes.NewReader(recorder.Encode(replay.Info{})))
	if err != nil {
		tb.Fatal(err)
	}
	return recorded
}

func review(tb testing.TB, recorded *replay.Replay, side engine.Side) *coach.Review {
	r, err := coach.Of(tb.Context(), recorded, side)
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

// play returns the replay, and the number of the piece that blundered, or 0.
func (p plan) play() (recorder *replay.Recorder, blunder int) {
	recorder, random := replay.Record(p.setup), engine.Random(p.setup.Seed)
	m := recorder.Match()
	players := [2]*bot.Player{bot.New(p.skill, p.setup.Seed), bot.New(p.skill, p.setup.Seed+1)}
	var script []engine.Buttons
	for !m.Over() && m.Total(p.side).Pieces < p.pieces {
		game, number := m.Game(p.side), m.Total(p.side).Pieces+1
		if blunder == 0 && p.blunderFrom > 0 && number >= p.blunderFrom && game.Report().Signals.Has(engine.Entered) {
			var found bool
			if script, found = blunderScript(game, p.holes, &random); found {
				blunder = number
			}
		}
		var held [2]engine.Buttons
		for side := range m.Sides() {
			switch {
			case side != p.side || number != blunder:
				held[side] = players[side].Buttons(m.Game(side))
			case len(script) > 0:
				held[side], script = script[0], script[1:]
			default:
				held[side] = dropping(game)
			}
		}
		recorder.Step(held)
	}
	return recorder, blunder
}

// dropping is the buttons that bring a piece straight down.
func dropping(g *engine.Game) engine.Buttons {
	if g.Rules().HardDrop {
		return engine.Drop &^ g.Held()
	}
	if g.Elapsed()%10 == 0 {
		return 0 // some rules want a new press for each piece
	}
	return engine.Down
}

// blunderScript picks at random among the places that cover enough cells, if the piece also has one that covers none.
// It knows nothing of how the coach judges.
func blunderScript(g *engine.Game, holes int, random *engine.Random) (script []engine.Buttons, found bool) {
	if g.Phase() != engine.Falling {
		return nil, false
	}
	scout := new(bot.Scout)
	scout.Begin(g, bot.Dexterity{Reaction: 5, Gap: 5})
	scout.Explore(1 << 20)
	var bad []int
	avoidable := false
	for i := range scout.Found() {
		at := scout.Place(i)
		covered := holesAfter(g.Field(), at.Cells[:]) - holesAfter(g.Field(), nil)
		avoidable = avoidable || covered <= 0
		if covered >= holes {
			bad = append(bad, i)
		}
	}
	if !avoidable || len(bad) == 0 {
		return nil, false
	}
	return slices.Clone(scout.Buttons(bad[random.Below(len(bad))])), true
}

// holesAfter counts the covered cells once a piece has locked and full rows have gone.
func holesAfter(f *engine.Field, piece []engine.Point) (holes int) {
	var roof engine.Row
	for y := f.Ceiling() - 1; y >= 0; y-- {
		row := f.Row(y)
		for _, cell := range piece {
			if cell.Y == y {
				row |= engine.ColumnBit(cell.X)
			}
		}
		if row != engine.FullRow {
			holes += bits.OnesCount16(uint16(roof &^ row))
			roof |= row
		}
	}
	return holes
}

// The full measure is in docs/coach.md.
func TestAPlantedBlunderComesFirst(t *testing.T) {
	modes := []string{"marathon", "classic", "master", "original", "versus"}
	first := 0
	seed := *plantedSeed
	for game := 0; game < *plantedGames; seed++ {
		random := engine.Random(seed)
		p := plan{
			setup: setupOf(t, modes[game%len(modes)], seed), skill: bot.Skill(*plantedSkill),
			pieces: 100, blunderFrom: 5 + random.Below(75), holes: *plantedHoles,
		}
		if p.setup.Format == engine.Duel {
			p.side = engine.Side(random.Below(2))
		}
		recorder, blunder := p.play()
		if blunder == 0 {
			continue // the game ended first
		}
		mistakes := review(t, decoded(t, recorder), p.side).Mistakes
		rank := slices.IndexFunc(mistakes, func(m coach.Mistake) bool { return m.Piece == blunder })
		if rank == 0 {
			first++
		} else {
			t.Logf("%s, seed %d: piece %d has rank %d of %d", modes[game%len(modes)], seed, blunder, rank+1, len(mistakes))
		}
		game++
	}
	t.Logf("the blunder came first in %d of %d games", first, *plantedGames)
	// Any change to the bot deals new games, and a small sample of them often falls a little short of the true rate.
	percent := 90
	if *plantedGames < 100 {
		percent = 80
	}
	if first*100 < *plantedGames*percent {
		t.Errorf("that is under %d%%", percent)
	}
}
