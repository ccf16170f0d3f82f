package replay

import (
	"crypto/sha256"
	"encoding/hex"

	"bitfall/arcade/engine"
)

// Fingerprint names a set of valid rules in 16 hex digits, the same in every release.
// Two spellings of one gravity curve give the same name, and so do two revisions of the rules.
// A credit roll that is only for show is no part of it.
func Fingerprint(rules *engine.Rules) string {
	plain := *rules
	plain.Gravity = simplest(rules.Gravity)
	if plain.Goal.Kind == engine.Endless {
		plain.Goal.Amount = 0
	}
	if !plain.RollCounts() {
		plain.RollTicks, plain.RollStack = 0, engine.StackVisible
	}
	if rules.Versus != nil {
		plain.Versus = new(plainVersus(*rules.Versus))
	}
	sum := sha256.Sum256(mustJSON(storeRules(&plain)))
	return hex.EncodeToString(sum[:8])
}

// plainVersus leaves out what makes no difference to a table. A warning of up to a second holds for both sides, and
// leaves time for about one more piece.
func plainVersus(v engine.Versus) engine.Versus {
	if v.Warning <= engine.TicksPerSecond {
		v.Warning = 0
	}
	if v.Wells == 0 {
		v.MaxRivalSkill = 0
	}
	return v
}

// simplest is a curve from level 0, in lowest terms, without the entries that change nothing.
func simplest(curve engine.Curve) (plain engine.Curve) {
	var previous engine.Pace
	for _, pace := range curve {
		level, common := pace.Level, gcd(pace.Speed.Rows, pace.Speed.Ticks)
		pace.Level, pace.Speed = 0, engine.Speed{Rows: pace.Speed.Rows / common, Ticks: pace.Speed.Ticks / common}
		if pace == previous {
			continue
		}
		previous = pace
		if len(plain) > 0 {
			pace.Level = level
		}
		plain = append(plain, pace)
	}
	return plain
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
