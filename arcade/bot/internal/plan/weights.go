package plan

// Weights is what a style of play values. Every field is points for one unit of its feature.
// The values in weights_*.go are written by arcade/bot/tune.
type Weights struct {
	// Holes are covered empty cells; Roofs count only the top one of each vertical run.
	// HoleRows and RoofRows count the rows that have any.
	Holes, Roofs, HoleRows, RoofRows int32
	// Cover is the cells over each column's highest hole, and Tuckable the holes open from the side.
	Cover, Tuckable int32

	// Steps are height differences between neighbours, the well aside: 1, 2, 3 and each row more.
	Step1, Step2, Step3, StepMore int32
	// Pits are columns lower than both neighbours, the well aside: by 2, 3 and each row more.
	Pit2, Pit3, PitMore int32
	// NoFlat and NoNotch are surfaces with no clean place for an O, and for each of S and Z.
	NoFlat, NoNotch int32
	// Rise is each row of uphill on the way from the middle to a wall, and Cliff each such row beyond a step's first.
	Rise, Cliff int32
	// EdgeDip is how far an outer column that is not the well lies below its neighbour.
	EdgeDip int32

	// The well is the lowest column. Ready rows, up to four, lack only its cell.
	WellRight, WellLeft, WellNearWall, Ready, ReadyFour int32
	// Shaft is how far the well's lower side stands above the ready rows.
	Shaft int32
	// Peak is the highest column. Tall is the square of the room lost under 12 rows over the mean
	// height, and Danger that of the room lost under 6 rows over the peak.
	Peak, Tall, Danger int32
	// Closing is the square of the room lost on the way to each wall, where pieces lock as they land.
	// Stranded is that loss times the depth of the wall's column. Both are in quarters of a point.
	Closing, Stranded int32
	// Slots are places for a T-spin that would clear 0, 1 and 2 lines.
	Slot0, Slot1, Slot2 int32
	// HeldI, HeldT and Chain value the piece in hold and a live back-to-back chain.
	HeldI, HeldT, Chain int32

	// The rest reward a move. Clears are without a spin.
	Clear1, Clear2, Clear3, Clear4 int32
	Spin1, Spin2, Spin3, Mini      int32
	Perfect, SpentT, Attack        int32
	// Time is for each four ticks that the move takes.
	Time int32
}

// Style is a way of playing, with weights of its own.
type Style uint8

// The styles.
const (
	// Spinner scores with T-spins and four-line clears.
	Spinner Style = iota
	// Rusher is Spinner against the clock.
	Rusher
	// Racer clears lines in the least time.
	Racer
	// Fighter sends garbage and digs out of it.
	Fighter
	// Stacker builds for four-line clears with little to look ahead at.
	Stacker
	// Slider is Stacker for gravity that lands each piece at once.
	Slider
	// Survivor takes any clear, where pieces fall a row a tick and lock as they land.
	Survivor
)

// Weights are the tuned values of the style.
func (s Style) Weights() Weights {
	switch s {
	case Spinner:
		return spinnerWeights()
	case Rusher:
		return rusherWeights()
	case Racer:
		return racerWeights()
	case Fighter:
		return fighterWeights()
	case Slider:
		return sliderWeights()
	case Survivor:
		return survivorWeights()
	default:
		return stackerWeights()
	}
}
