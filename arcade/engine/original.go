package engine

// original is the plainest rule set: no kicks, and a piece lands when a step down is blocked.
type original struct{ evenDelays }

func (original) geometry(height int) *Geometry {
	return plainGeometry([Kinds]string{
		I: `....  ..#.  ....  ..#.
		    ....  ..#.  ....  ..#.
		    ####  ..#.  ####  ..#.
		    ....  ..#.  ....  ..#.`,

		J: `..#.  ....  ....  ....
		    ..#.  .#..  .##.  ###.
		    .##.  .###  .#..  ..#.
		    ....  ....  .#..  ....`,

		L: `.#..  ....  ....  ....
		    .#..  .###  .##.  ..#.
		    .##.  .#..  ..#.  ###.
		    ....  ....  ..#.  ....`,

		O: `....  ....  ....  ....
		    .##.  .##.  .##.  .##.
		    .##.  .##.  .##.  .##.
		    ....  ....  ....  ....`,

		S: `....  .#..  ....  .#..
		    ..##  .##.  ..##  .##.
		    .##.  ..#.  .##.  ..#.
		    ....  ....  ....  ....`,

		T: `....  ....  ....  ....
		    ..#.  ..#.  ....  ..#.
		    .###  ..##  .###  .##.
		    ....  ..#.  ..#.  ..#.`,

		Z: `....  ..#.  ....  ..#.
		    .##.  .##.  .##.  .##.
		    ..##  .#..  ..##  .#..
		    ....  ....  ....  ....`,
	}, Point{3, height - 1}, height)
}

func (original) traits() traits { return traits{} }

func (original) idle(g *Game, in input) { g.charge(in) }

func (o original) enter(g *Game, in input) {
	if g.place(g.next()) {
		o.control(g, in)
	}
}

func (original) control(g *Game, in input) {
	if !g.steer(in) {
		return
	}
	halfRow := g.pace.Speed.Ticks / 2
	_, blocked := g.fallBy(g.fallDue(in, halfRow), in.held.Has(Down))
	g.settle(blocked)
}

func (original) score(g *Game, lock *Lock) {
	lock.Points = plainPoints(lock.Lines) * max(g.level, 1)
	g.stats.Score += lock.Points
	g.raiseLevelByLines(lock, 0)
}

func plainPoints(lines int) int { return [...]int{0, 40, 100, 300, 1200}[lines] }
