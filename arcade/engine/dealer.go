package engine

import "slices"

// Randomizer says how pieces are drawn.
type Randomizer uint8

// The randomizers.
const (
	// DealUniform draws each piece independently.
	DealUniform Randomizer = iota
	// DealBag shuffles the seven pieces and deals them all.
	DealBag
	// DealClassic rerolls a repeat once, from a register that steps every tick.
	DealClassic
	// DealHistory tries four times for a piece that is not among the last four.
	DealHistory
	// DealLongHistory tries six times, and starts with S as well as Z in mind.
	DealLongHistory
)

type dealer struct {
	method Randomizer
	random Random
	// script is dealt before anything random.
	script  []Kind
	started bool

	bag     [Kinds]Kind
	bagLeft int

	history [4]Kind

	register   shiftRegister
	counter    uint8
	previousID int
	// timed lets the player's timing stir the register. Two players who need the same pieces cannot have that.
	timed bool
}

func newDealer(method Randomizer, seed uint64, script []Kind) dealer {
	d := dealer{
		method: method, random: Random(seed), script: script, history: [4]Kind{Z, Z, Z, Z}, register: registerStart,
	}
	if method == DealClassic {
		d.stir(registerPeriod)
	}
	if method == DealLongHistory {
		d.history = [4]Kind{Z, Z, S, S}
	}
	return d
}

func (d *dealer) tick() {
	if d.timed {
		d.register.step()
	}
}

func (d *dealer) deal() Kind {
	if len(d.script) > 0 {
		kind := d.script[0]
		d.script = d.script[1:]
		return kind
	}
	switch d.method {
	case DealBag:
		return d.fromBag()
	case DealClassic:
		return d.fromRegister()
	case DealHistory:
		return d.avoidingHistory(historyDraws)
	case DealLongHistory:
		return d.avoidingHistory(longHistoryDraws)
	default:
		return d.anyKind()
	}
}

func (d *dealer) anyKind() Kind { return Kind(d.random.Below(Kinds)) }

func (d *dealer) fromBag() Kind {
	if d.bagLeft == 0 {
		d.bag, d.bagLeft = [Kinds]Kind{I, J, L, O, S, T, Z}, Kinds
	}
	i := d.random.Below(d.bagLeft)
	kind := d.bag[i]
	d.bagLeft--
	d.bag[i] = d.bag[d.bagLeft]
	return kind
}

const historyDraws, longHistoryDraws = 4, 6

func (d *dealer) avoidingHistory(draws int) Kind {
	var kind Kind
	if d.started {
		kind = d.anyKind()
		for draw := 1; draw < draws && slices.Contains(d.history[:], kind); draw++ {
			kind = d.anyKind()
		}
	} else {
		// S, Z or O on an empty floor would force an overhang.
		openers := [...]Kind{I, J, L, T}
		kind, d.started = openers[d.random.Below(len(openers))], true
	}
	copy(d.history[:], d.history[1:])
	d.history[len(d.history)-1] = kind
	return kind
}

type shiftRegister uint16

const registerStart shiftRegister = 0x8988

const (
	registerPeriod = 32767
	// stepsPerPiece bounds the stand-in for a player's timing.
	stepsPerPiece = 256
)

func (r *shiftRegister) step() { *r = *r>>1 | (*r>>1^*r>>9)<<15 }

func (r shiftRegister) high() uint8 { return uint8(r >> 8) }

func (d *dealer) stir(steps int) {
	for range d.random.Below(steps) {
		d.register.step()
	}
}

func (d *dealer) fromRegister() Kind {
	if !d.timed {
		d.stir(stepsPerPiece)
	}
	order := [Kinds]Kind{T, J, Z, O, S, L, I}
	ids := [Kinds]int{2, 7, 8, 10, 11, 14, 18}
	d.counter++
	index := int((d.register.high() + d.counter) & 7)
	if index == Kinds || ids[index] == d.previousID {
		d.register.step()
		index = (int(d.register.high()&7) + d.previousID) % Kinds
	}
	d.previousID = ids[index]
	return order[index]
}

// SharePieces turns Setup.SamePieces on. It is for the first countdown, before timing has touched any piece.
func (m *Match) SharePieces() {
	m.setup.SamePieces = true
	for side := range m.Sides() {
		m.Game(side).dealer.timed = false
	}
}

// DealsByTiming reports whether the pieces of a game depend on how it is played, and not only on its seed.
func (g *Game) DealsByTiming() bool { return g.dealer.timed && g.dealer.method == DealClassic }
