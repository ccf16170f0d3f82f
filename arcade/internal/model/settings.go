package model

import (
	"time"

	"bitfall/arcade/engine"
	"bitfall/arcade/hours"
	"bitfall/arcade/input"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// Seats is the number of sets of controls that a cabinet can have.
const Seats = input.Seats

// Settings is a validated configuration. Once shared it is never changed: an edit makes a new one.
type Settings struct {
	Cabinet  CabinetSettings
	Coins    CoinSettings
	Timers   TimerSettings
	Attract  AttractSettings
	Display  DisplaySettings
	Audio    AudioSettings
	Outputs  OutputSettings
	Controls input.Settings
	// Modes and Curves hold every one that is defined, the built-in ones first.
	Modes  []Mode
	Curves []Curve
	// Languages are those on offer, the default first. With none, all is in English.
	Languages []*text.Language
	// Library has every language that could be offered.
	Library *text.Library
}

// CabinetSettings is what the cabinet offers and allows.
type CabinetSettings struct {
	Name string
	// Modes names the enabled modes, in menu order. There is at least one.
	Modes []string
	// Languages are the tags of Settings.Languages.
	Languages []string
	// Players is how many seats have controls, 1 or 2.
	Players   int
	AllowExit bool
	// ExitAfterIdle ends the program after that long in attract with no input; 0 never does.
	ExitAfterIdle time.Duration
	// PIN guards the operator menu. It is digits, or empty for none.
	PIN string
	// OperatorChord lets a chord of player controls open the operator menu.
	OperatorChord bool
	// BlockedNames are initials that may not be entered, in upper case.
	BlockedNames []string
	// OneRowPerName shows only the best game of each name in a table.
	OneRowPerName bool
	// DayStartsAt is how long after midnight the books' day and today's table turn over.
	DayStartsAt time.Duration
	// TimeZone is nil for the machine's own.
	TimeZone   *time.Location
	SoloLayout SoloLayout
}

// CoinSettings is the price of play.
type CoinSettings struct {
	FreePlay       bool
	CoinsPerCredit int
	// SlotValues is how many coins one pulse of each slot is worth.
	SlotValues [2]int
	MaxCredits int
	// Continue offers to revive a lost game for its price again.
	Continue bool
	// CoinValue is what a coin is worth in the smallest unit of Currency, an ISO 4217 code. Either may be zero.
	Currency  string
	CoinValue int
	// Bonus is in coins.
	Bonus [ledger.MaxDeals]ledger.Deal
	// FreeHours give free play while FreePlay is off.
	FreeHours hours.Week
}

// TimerSettings is how long each screen waits for a player.
type TimerSettings struct {
	Select, Continue, Results, Name time.Duration
	// Pause is the allowance for one whole paid game. FreePause limits each pause in free play.
	Pause, FreePause time.Duration
	// Operator closes an operator menu that was left open.
	Operator time.Duration
}

// AttractSound says when the attract show makes a sound.
type AttractSound uint8

// The choices of attract sound.
const (
	AttractSilent AttractSound = iota
	AttractOccasional
	AttractAlways
)

// AttractSettings is the show that runs while nobody plays.
type AttractSettings struct {
	// Pages is the cycle, from ScreenTitle, ScreenDemo, ScreenScores and ScreenHowTo. There is at least one.
	Pages                      []Screen
	Title, Demo, Scores, HowTo time.Duration
	// Modes names the modes to demonstrate; empty means the enabled ones.
	Modes []string
	// Skill is the demo bot's, 1 to 5.
	Skill int
	// Records lets demos include the cabinet's own best games.
	Records bool
	Message string
	// MessageIn is nil unless the operator has translated Message.
	MessageIn text.Translations
	Sound     AttractSound
	// DimAfter darkens the screen after that long with no input; 0 never does.
	DimAfter time.Duration
}

// Backend chooses what draws the picture.
type Backend uint8

// The backends. AutoBackend takes the GPU if there is a real one.
const (
	AutoBackend Backend = iota
	GPUBackend
	SoftwareBackend
)

// Ratio is a width to a height. The zero Ratio means that pixels are square.
type Ratio struct{ Width, Height int }

// Theme is a look and its sounds.
type Theme struct {
	// Name is a built-in theme's, or the folder as the operator wrote it.
	Name string
	// Dir is the absolute path of an operator's theme, and empty for a built-in one.
	Dir string
}

// BuiltInThemes names the themes that ship in the program.
func BuiltInThemes() []string { return []string{"modern", "pixel", "contrast"} }

// DisplaySettings is the monitor and the look.
type DisplaySettings struct {
	Fullscreen bool
	// Monitor counts from 1.
	Monitor int
	// Rotation is 0, 90, 180 or 270 degrees clockwise. Mirror flips left and right, as the player sees them.
	Rotation int
	Mirror   bool
	// Overscan is the margin left at each edge, in percent of the screen, up to MaxOverscan.
	Overscan int
	// Aspect is the physical shape of the unrotated screen.
	Aspect        Ratio
	VSync         bool
	Backend       Backend
	Theme         Theme
	Grid          bool
	Scanlines     bool
	ReducedMotion bool
	// Cocktail says that seat 2 faces seat 1 across a table.
	Cocktail bool
}

// Limits that the config file and the operator menu share.
const (
	MaxOverscan       = 15
	MaxVolume         = 100
	MaxCoinsPerCredit = 100
)

// AutoSoundDevice is the AudioSettings.Device that leaves the choice to the cabinet.
const AutoSoundDevice = "auto"

// AudioSettings is the sound. Volumes run from 0 to MaxVolume.
type AudioSettings struct {
	Volume, Music, Effects int
	// Buffer is the most sound that may wait to be played.
	Buffer time.Duration
	// Device names the sound device. Empty or AutoSoundDevice leaves the choice to the cabinet.
	Device string
	// In QuietHours the attract show is silent, and all else is at QuietVolume, as a share of Volume.
	QuietHours  hours.Week
	QuietVolume int
}

// Curve is a gravity curve with its name.
type Curve struct {
	Name  string
	Paces engine.Curve
}

// Mode is one entry of the select screen.
type Mode struct {
	// Name is the key in the config, in lower case.
	Name               string
	Title, Description string
	Rules              engine.Rules
	Ranking            ledger.Ranking
	// Curve, Points and Difficulty make Rules.Gravity. With no Points, the curve's own speeds hold.
	Curve      string
	Points     []GravityPoint
	Difficulty Difficulty
	// A player may choose a start level from MinLevel to MaxLevel; StartLevel is the one first offered.
	StartLevel, MinLevel, MaxLevel int
	// Hardness and Minutes are what the select screen says to expect. At zero they are derived from the rules.
	Hardness Hardness
	Minutes  int
	// DemoLevel is where the attract show starts.
	DemoLevel int
	// Music is the mode's tune. With NoTune, the three game tunes follow its speed.
	Music Tune
	// Daily deals the same pieces in every game of one day, on every cabinet.
	Daily bool
	// WinnerStays lets the winner of a versus match play on without paying.
	WinnerStays bool
	// Credits is the price of a game or a continue, for each player. 0 counts as 1.
	Credits int
	// ShowWhenPaused leaves the well in view in a pause. Otherwise it is hidden, and the game is counted back in.
	ShowWhenPaused bool
	// TitleIn and DescriptionIn are nil unless the operator has translated those.
	TitleIn, DescriptionIn text.Translations
}

// Mode returns the mode of that name, or nil.
func (s *Settings) Mode(name string) *Mode {
	for i := range s.Modes {
		if s.Modes[i].Name == name {
			return &s.Modes[i]
		}
	}
	return nil
}

// Language is the default language.
func (s *Settings) Language() *text.Language {
	if len(s.Languages) == 0 {
		return text.English()
	}
	return s.Languages[0]
}

// SettingsUpdate is news from wherever the settings are kept.
type SettingsUpdate struct {
	// Settings is nil if the running settings stand.
	Settings *Settings
	// Problems says what is wrong with the config or with saving, a short line each. Empty means all is well.
	Problems []string
	// Warnings are the Problems as messages. If there are any, they are shown in their place.
	Warnings []text.Message
	// LastGood says that the config was broken at power-on, and that its last good copy is still in use.
	LastGood bool
}

// SettingsKeeper stores what the operator changes, and reports changes made elsewhere. Neither method blocks.
type SettingsKeeper interface {
	// Keep stores the differences between two settings.
	Keep(before, after *Settings)
	// Poll returns the newest update, once. An update includes every earlier call of Keep.
	Poll() (SettingsUpdate, bool)
}
