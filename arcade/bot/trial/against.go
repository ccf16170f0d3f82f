package trial

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"time"

	"bitfall/arcade/bot"
	"bitfall/arcade/bot/internal/tbp"
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/runner"
)

const (
	// guestGap gives an opponent the top skill's hand: 3 ticks from one press to the next.
	guestGap        = 3
	defaultPatience = 10 * time.Second
	// maxDuelTicks stops a game that neither side can win, after twenty minutes of play.
	maxDuelTicks = 20 * 60 * engine.TicksPerSecond
)

// ErrOpponent is an Opponent that cannot be run, or cannot play a Plan's rules.
var ErrOpponent = errors.New("bad opponent")

// Opponent is a program that speaks the Tetris Bot Protocol.
type Opponent struct {
	// Command is a file to run, or a line for the shell.
	Command string
	// CPU is how many times the bot's CPU time it may think for.
	CPU int
	// Patience is how long it may take over an answer. The default is 10 seconds.
	Patience time.Duration
}

// duelResult is what a game against a program adds to a result.
type duelResult struct {
	Won      bool   `json:"won"`
	Opponent string `json:"opponent"`
	// Forfeit is why the opponent forfeited, if it did.
	Forfeit         string  `json:"forfeit,omitempty"`
	Attack          int     `json:"attack"`
	Seconds         float64 `json:"cpu_seconds"`
	OpponentPieces  int     `json:"opponent_pieces"`
	OpponentAttack  int     `json:"opponent_attack"`
	OpponentSeconds float64 `json:"opponent_cpu_seconds"`
	OpponentMissed  int     `json:"opponent_missed"`
}

// RunAgainst is Run with each game one round against a program. The program thinks by the clock, so reports vary.
func RunAgainst(ctx context.Context, plan Plan, opponent Opponent, progress io.Writer) (*Report, error) {
	if err := tbp.Suits(&plan.Rules); err != nil {
		return nil, fmt.Errorf("%w: a program cannot play %s, since %w", ErrOpponent, plan.Mode, err)
	}
	versus := *plan.Rules.Versus
	versus.Rounds = 1
	// The protocol cannot tell a program of gravity, so a rising level would beat it whatever the bot did.
	plan.Rules.Versus, plan.Rules.TicksPerLevel, plan.Rules.LinesPerLevel = &versus, 0, 0
	report, err := run(ctx, plan, progress, func(ctx context.Context, seed uint64) (result, error) {
		return playAgainst(ctx, &plan, &opponent, seed)
	})
	if err == nil {
		report.opponent = &opponent
	}
	return report, err
}

// duel controls both sides of a match. The bot has side 0.
type duel struct {
	player *bot.Player
	guest  *tbp.Guest
	// spent is the bot's CPU time, and share the multiple of it that the guest gets.
	spent   time.Duration
	share   int
	forfeit error
}

// Buttons implements runner.Controller. To keep the pace equal, a side that is a piece ahead may not drop another.
func (d *duel) Buttons(m *engine.Match, side engine.Side) (held engine.Buttons, known bool) {
	g := m.Game(side)
	ahead := g.Stats().Pieces > m.Game(1-side).Stats().Pieces
	if side == 1 {
		held, d.forfeit = d.guest.Buttons(g, d.spent*time.Duration(d.share), !ahead)
		return held, d.forfeit == nil
	}
	d.player.HoldBack(ahead)
	before := tbp.ThreadCPU()
	held = d.player.Buttons(g)
	d.spent += tbp.ThreadCPU() - before
	return held, true
}

func playAgainst(ctx context.Context, plan *Plan, opponent *Opponent, seed uint64) (result, error) {
	// The bot's time is read from its thread, and the program dies with the thread that started it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	program, err := tbp.Launch(ctx, opponent.Command, cmp.Or(opponent.Patience, defaultPatience))
	if err != nil {
		return result{}, fmt.Errorf("%w: %w", ErrOpponent, err)
	}
	defer program.Close()
	d := &duel{player: bot.New(bot.Top, seed), guest: tbp.NewGuest(program, guestGap), share: opponent.CPU}
	if d.forfeit = program.Greet(&plan.Rules); errors.Is(d.forfeit, tbp.ErrCommand) {
		return result{}, fmt.Errorf("%w: %w", ErrOpponent, d.forfeit)
	}
	game := runner.New(engine.Setup{Rules: plan.Rules, Seed: seed, Level: plan.Level, Format: engine.Duel}, d, d)
	m := game.Match()
	for d.forfeit == nil && !m.Over() && m.Steps() < maxDuelTicks && ctx.Err() == nil {
		game.Step()
	}
	return d.result(m, program), nil
}

func (d *duel) result(m *engine.Match, program *tbp.Program) result {
	r, ours, theirs := resultOf(m), m.Total(0), m.Total(1)
	r.duelResult = &duelResult{
		Won: d.forfeit != nil || m.Over() && m.Winner() == 0, Opponent: program.Name,
		Attack: ours.Sent + ours.Cancelled, Seconds: d.spent.Seconds(),
		OpponentPieces: theirs.Pieces, OpponentAttack: theirs.Sent + theirs.Cancelled,
		OpponentSeconds: program.CPU().Seconds(), OpponentMissed: d.guest.Missed,
	}
	if d.forfeit != nil {
		r.Forfeit = d.forfeit.Error()
	}
	if r.Won {
		r.Completed, r.Ending = true, completed
	}
	return r
}

// writeDuels compares the two sides.
func (r *Report) writeDuels(w io.Writer) {
	var ours, theirs float64
	for _, g := range r.games {
		ours, theirs = ours+g.Seconds, theirs+g.OpponentSeconds
	}
	row := func(name, format string, ours, theirs float64) {
		fmt.Fprintf(w, "%s\t"+format+"\t"+format+"\n", name, ours, theirs)
	}
	total := func(of func(*result) int) float64 { return float64(r.sum(of)) }
	pieces := total(func(g *result) int { return g.Pieces })
	theirPieces := total(func(g *result) int { return g.OpponentPieces })
	seconds := max(total(func(g *result) int { return g.Ticks }), 1) / engine.TicksPerSecond
	fmt.Fprintf(w, "\tBitfall\t%s\n", cmp.Or(r.games[0].Opponent, "opponent"))
	row("pieces a second", "%.2f", pieces/seconds, theirPieces/seconds)
	pieces, theirPieces = max(pieces, 1), max(theirPieces, 1)
	row("attack a piece", "%.2f", total(func(g *result) int { return g.Attack })/pieces,
		total(func(g *result) int { return g.OpponentAttack })/theirPieces)
	row("CPU time", "%.2f s", ours, theirs)
	row("CPU time a piece", "%.2f ms", 1000*ours/pieces, 1000*theirs/theirPieces)
	if missed := r.sum(func(g *result) int { return g.OpponentMissed }); missed > 0 {
		fmt.Fprintf(w, "moves out of reach\t\t%d\n", missed)
	}
	n := len(r.games)
	fmt.Fprintf(w, "\nwon\t%d of %d\n", r.ended(completed), n)
	if forfeits := r.forfeits(); forfeits > 0 {
		fmt.Fprintf(w, "won by forfeit\t%d of %d\n", forfeits, n)
	}
	fmt.Fprintf(w, "lost or drawn\t%d of %d\n", r.ended(lost), n)
	if stopped := r.ended(capped); stopped > 0 {
		fmt.Fprintf(w, "stopped, still playing\t%d of %d (after twenty minutes)\n", stopped, n)
	}
	for _, g := range r.games {
		if g.Forfeit != "" {
			fmt.Fprintf(w, "seed %d: the opponent forfeits: %s\n", g.Seed, g.Forfeit)
		}
	}
}

func (r *Report) forfeits() int { return r.count(func(g *result) bool { return g.Forfeit != "" }) }
