package bot

// Skill is how well a bot plays, from Beginner to Top.
type Skill int

// The ends of the range of skills.
const (
	Beginner Skill = 1
	Top      Skill = 5
)

// talent is what a skill consists of.
type talent struct {
	// gap is the least ticks from one press to the next.
	gap int16
	// pause is the usual ticks of hesitation over a piece. Each is drawn from half of it to half as much again.
	pause int
	// pieces is how many are planned for, the one in play included.
	pieces int
	// width and guesses are the most that a search is given, as in plan.Effort.
	width, guesses int
	// blur is the most that a move is misjudged by, in points. A hole costs about 600.
	// The top skill's only decides near ties, so that two of them do not play alike.
	blur int
	// slips is how many pieces in a thousand go a column wide.
	slips int

	// patient waits for big clears. early presses buttons before the piece enters.
	tucks, patient, holds, spins, early bool
}

func (s Skill) talent() talent {
	return [...]talent{
		{gap: 14, pause: 70, pieces: 1, width: 1, blur: 160, slips: 40},
		{gap: 11, pause: 44, pieces: 2, width: 4, blur: 110, slips: 20, tucks: true, patient: true},
		{gap: 8, pause: 26, pieces: 3, width: 8, blur: 60, slips: 8, tucks: true, patient: true, holds: true},
		{
			gap: 5, pause: 10, pieces: 4, width: 24, guesses: 4, blur: 25,
			tucks: true, patient: true, holds: true, spins: true, early: true,
		},
		{
			gap: 3, pieces: 6, width: 96, guesses: 20, blur: 12,
			tucks: true, patient: true, holds: true, spins: true, early: true,
		},
	}[min(max(s, Beginner), Top)-Beginner]
}
