package arena

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

// heavyRows is the attack from which a bolt is drawn large.
const heavyRows = 4

// Layer is a kind of attack.
type Layer uint8

// Attacks between rivals pass behind the players' wells. Those to or from a player are drawn over everything.
const (
	BetweenRivals Layer = iota
	WithPlayers
)

// DrawAttacks draws one layer of them.
func (l *Layout) DrawAttacks(p ui.Pen, b *arcade.Battle, layer Layer) {
	if p.WarmingUp {
		warmUpBolts(p)
	}
	if !b.Running {
		return
	}
	for attack := range b.Match.Attacks {
		from, to := &b.Wells[attack.From], &b.Wells[attack.To]
		inLayer := (from.Seated || to.Seated) == (layer == WithPlayers)
		if !inLayer || l.Wells[attack.From].Empty() || l.Wells[attack.To].Empty() {
			continue
		}
		colour := p.Colors.Muted
		if from.Seated {
			colour = p.Colors.Players[from.Half]
		} else if to.Seated {
			colour = p.Colors.Danger
		}
		drawBolt(p, attack, b.Match.AttackDelay(), l.Wells[attack.From], l.Wells[attack.To], colour)
	}
}

// drawBolt flies in an arc from the middle of one well to the foot of the other's garbage meter.
func drawBolt(p ui.Pen, attack engine.Attack, ticks int, from, to box, colour paint.Color) {
	const tail, tailTicks = 7, 0.8
	dx, dy := to.X-from.MidX(), to.Bottom()-to.H/10-from.MidY()
	at := func(ticksAgo float32) (x, y int) {
		share := paint.Clamp((float32(attack.Age+1) - ticksAgo) / float32(ticks))
		lift := ui.Scale(p.U(44), 4*share*(1-share))
		return from.MidX() + ui.Scale(dx, share), max(from.MidY()+ui.Scale(dy, share)-lift, p.Safe.Y)
	}
	radius := boltRadius(p, attack.Rows)
	for i := tail; i > 0 && !p.Calm; i-- {
		x, y := at(float32(i) * tailTicks)
		side := max(radius*(tail+2-i)/(tail+1), 1)
		p.Canvas.Fill(box{X: x, Y: y}.Centred(side, side), colour.Faded(1-float32(i)/(tail+2)))
	}
	x, y := at(0)
	drawHead(p, x, y, radius, colour)
}

func boltRadius(p ui.Pen, rows int) int {
	if rows >= heavyRows {
		return p.U(6)
	}
	return p.U(4)
}

func drawHead(p ui.Pen, x, y, radius int, colour paint.Color) {
	p.Icon(art.Glow, x, y, 2*radius, colour)
	p.Icon(art.Diamond, x, y, radius, colour)
	p.Icon(art.Diamond, x, y, radius/2, paint.White())
}

func warmUpBolts(p ui.Pen) {
	for _, colour := range [...]paint.Color{p.Colors.Muted, p.Colors.Danger, p.Colors.Players[0], p.Colors.Players[1]} {
		drawHead(p, 0, 0, boltRadius(p, 1), colour)
		drawHead(p, 0, 0, boltRadius(p, heavyRows), colour)
	}
}
