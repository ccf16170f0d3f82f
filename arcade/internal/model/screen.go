package model

// Screen is what the cabinet as a whole is showing.
type Screen uint8

// The screens.
const (
	ScreenTitle Screen = iota
	ScreenDemo
	ScreenScores
	ScreenHowTo
	ScreenSelect
	ScreenPlay
	ScreenPause
	ScreenContinue
	ScreenGameOver
	ScreenName
	ScreenOperator
	ScreenWizard
	ScreenReplay
	// ScreenFault shows why the cabinet cannot start.
	ScreenFault
	// ScreenTournament calls the players of a match, and says who won it.
	ScreenTournament
)

// String is the screen's name in the config and in events.
func (s Screen) String() string {
	return [...]string{
		"title", "demo", "scores", "howto", "select", "play", "pause",
		"continue", "gameover", "name", "operator", "wizard", "replay", "fault", "tournament",
	}[s]
}

// Attract reports whether the screen is a page of the attract show.
func (s Screen) Attract() bool { return s <= ScreenHowTo }
