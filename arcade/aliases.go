package arcade

import (
	"bitfall/arcade/internal/figures"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/pacer"
)

// The plain data of a cabinet, which is documented in internal/model.
//
//nolint:revive // Each is documented where it is defined.
type (
	Settings        = model.Settings
	CabinetSettings = model.CabinetSettings
	CoinSettings    = model.CoinSettings
	TimerSettings   = model.TimerSettings
	AttractSound    = model.AttractSound
	AttractSettings = model.AttractSettings
	Backend         = model.Backend
	Ratio           = model.Ratio
	Theme           = model.Theme
	DisplaySettings = model.DisplaySettings
	AudioSettings   = model.AudioSettings
	Curve           = model.Curve
	Mode            = model.Mode
	OutputSettings  = model.OutputSettings
	Output          = model.Output
	SettingsUpdate  = model.SettingsUpdate
	SettingsKeeper  = model.SettingsKeeper
	Screen          = model.Screen
	View            = model.View
	Stage           = model.Stage
	Station         = model.Station
	Choice          = model.Choice
	Option          = model.Option
	Outlook         = model.Outlook
	CardRow         = model.CardRow
	Sign            = model.Sign
	Offer           = model.Offer
	Hardness        = model.Hardness
	Results         = model.Results
	Review          = model.Review
	Mistake         = model.Mistake
	Attempt         = model.Attempt
	Hint            = model.Hint
	Naming          = model.Naming
	QR              = model.QR
	QRRun           = model.QRRun
	SignIn          = model.SignIn
	ScoreTable      = model.ScoreTable
	ScoreRow        = model.ScoreRow
	HowTo           = model.HowTo
	Lesson          = model.Lesson
	Menu            = model.Menu
	Item            = model.Item
	Figure          = model.Figure
	Bar             = model.Bar
	LightRow        = model.LightRow
	Light           = model.Light
	BannerKind      = model.BannerKind
	Figures         = model.Figures
	Gauge           = model.Gauge
	Tone            = model.Tone
	Tally           = model.Tally
	Medal           = model.Medal
	CreditCard      = model.CreditCard
	RollMark        = model.RollMark
	Words           = model.Words
	Lone            = model.Lone
	Half            = model.Half
	Race            = model.Race
	Split           = model.Split
	SoloLayout      = model.SoloLayout
	EventKind       = model.EventKind
	Event           = model.Event
	Lamp            = model.Lamp
	Pan             = model.Pan
	Sound           = model.Sound
	Tune            = model.Tune
	Music           = model.Music
	Range           = model.Range
	Ranges          = model.Ranges
	Difficulty      = model.Difficulty
	GravityPoint    = model.GravityPoint
	Plot            = model.Plot
)

// The constants of that data.
const (
	Seats      = model.Seats
	NameLength = model.NameLength
	TickLength = pacer.TickLength
	GlideTicks = model.GlideTicks

	SoloCentre = model.SoloCentre
	SoloHalf   = model.SoloHalf

	AttractSilent     = model.AttractSilent
	AttractOccasional = model.AttractOccasional
	AttractAlways     = model.AttractAlways

	NormalDifficulty = model.NormalDifficulty
	EasyDifficulty   = model.EasyDifficulty
	HardDifficulty   = model.HardDifficulty

	AutoBackend     = model.AutoBackend
	GPUBackend      = model.GPUBackend
	SoftwareBackend = model.SoftwareBackend

	MaxOverscan       = model.MaxOverscan
	MaxVolume         = model.MaxVolume
	AutoSoundDevice   = model.AutoSoundDevice
	MaxCoinsPerCredit = model.MaxCoinsPerCredit

	ScreenTitle    = model.ScreenTitle
	ScreenDemo     = model.ScreenDemo
	ScreenScores   = model.ScreenScores
	ScreenHowTo    = model.ScreenHowTo
	ScreenSelect   = model.ScreenSelect
	ScreenPlay     = model.ScreenPlay
	ScreenPause    = model.ScreenPause
	ScreenContinue = model.ScreenContinue
	ScreenGameOver = model.ScreenGameOver
	ScreenName     = model.ScreenName
	ScreenOperator = model.ScreenOperator
	ScreenWizard   = model.ScreenWizard
	ScreenReplay   = model.ScreenReplay
	ScreenFault    = model.ScreenFault

	StageVacant   = model.StageVacant
	StageChoosing = model.StageChoosing
	StagePlaying  = model.StagePlaying
	StageContinue = model.StageContinue
	StageResults  = model.StageResults
	StageNaming   = model.StageNaming
	StageChampion = model.StageChampion

	NoFigure         = model.NoFigure
	FigureCurve      = model.FigureCurve
	FigureBars       = model.FigureBars
	FigureLights     = model.FigureLights
	FigureFrames     = model.FigureFrames
	FigureCrosshatch = model.FigureCrosshatch
	FigureColourBars = model.FigureColourBars

	NoBanner         = model.NoBanner
	BannerOne        = model.BannerOne
	BannerTwo        = model.BannerTwo
	BannerThree      = model.BannerThree
	BannerGo         = model.BannerGo
	BannerReady      = model.BannerReady
	BannerGameOver   = model.BannerGameOver
	BannerTimeUp     = model.BannerTimeUp
	BannerComplete   = model.BannerComplete
	BannerDraw       = model.BannerDraw
	BannerWin        = model.BannerWin
	BannerLose       = model.BannerLose
	BannerChallenger = model.BannerChallenger
	BannerKinds      = model.BannerKinds

	TonePlain  = model.TonePlain
	ToneLead   = model.ToneLead
	ToneQuiet  = model.ToneQuiet
	ToneGood   = model.ToneGood
	ToneTimer  = model.ToneTimer
	ToneUrgent = model.ToneUrgent

	EventScreen   = model.EventScreen
	EventCoin     = model.EventCoin
	EventService  = model.EventService
	EventStart    = model.EventStart
	EventLock     = model.EventLock
	EventClear    = model.EventClear
	EventGameOver = model.EventGameOver
	EventLamp     = model.EventLamp
	EventNamed    = model.EventNamed
	EventMeter    = model.EventMeter
	EventLockout  = model.EventLockout
	EventSound    = model.EventSound

	LampOff   = model.LampOff
	LampBlink = model.LampBlink
	LampOn    = model.LampOn

	PanCentre = model.PanCentre
	PanLeft   = model.PanLeft
	PanRight  = model.PanRight

	SoundMove       = model.SoundMove
	SoundTurn       = model.SoundTurn
	SoundHold       = model.SoundHold
	SoundTouch      = model.SoundTouch
	SoundLand       = model.SoundLand
	SoundDrop       = model.SoundDrop
	SoundClear      = model.SoundClear
	SoundFour       = model.SoundFour
	SoundSpin       = model.SoundSpin
	SoundCombo      = model.SoundCombo
	SoundPerfect    = model.SoundPerfect
	SoundLevelUp    = model.SoundLevelUp
	SoundGradeUp    = model.SoundGradeUp
	SoundGarbage    = model.SoundGarbage
	SoundDanger     = model.SoundDanger
	SoundCount      = model.SoundCount
	SoundGo         = model.SoundGo
	SoundGameOver   = model.SoundGameOver
	SoundWin        = model.SoundWin
	SoundRecord     = model.SoundRecord
	SoundChallenger = model.SoundChallenger
	SoundCoin       = model.SoundCoin
	SoundMenuMove   = model.SoundMenuMove
	SoundMenuSelect = model.SoundMenuSelect
	SoundMenuBack   = model.SoundMenuBack
	SoundRefuse     = model.SoundRefuse
	Sounds          = model.Sounds

	NoTune     = model.NoTune
	TuneTitle  = model.TuneTitle
	TuneGame1  = model.TuneGame1
	TuneGame2  = model.TuneGame2
	TuneRetro  = model.TuneRetro
	TuneSummit = model.TuneSummit
	TuneDash   = model.TuneDash
	TuneDuel   = model.TuneDuel
	AllTunes   = model.AllTunes
	TuneGame3  = model.TuneGame3
	Tunes      = model.Tunes
)

// How far a game got in its credit roll.
const (
	RollMissed  = model.RollMissed
	RollReached = model.RollReached
	RollCleared = model.RollCleared
)

// BuiltInThemes names the themes that ship in the program.
func BuiltInThemes() []string { return model.BuiltInThemes() }

// CompleteView fills in the Figures and banner kinds of a View that was built by hand. A Cabinet's has them already.
func CompleteView(v *View) { figures.Complete(v) }

// SettingRanges gives the values of each number that both the config file and the operator menu can set.
func SettingRanges() Ranges { return model.SettingRanges() }

// The CPU's rivals and their battles, which are documented in internal/model.
//
//nolint:revive // Each is documented where it is defined.
type (
	Character  = model.Character
	Mood       = model.Mood
	Rival      = model.Rival
	Battle     = model.Battle
	BattleWell = model.BattleWell
	Gathering  = model.Gathering
	CalledOff  = model.CalledOff
)

// The characters and their moods.
const (
	NoCharacter   = model.NoCharacter
	Pip           = model.Pip
	Delve         = model.Delve
	Jolt          = model.Jolt
	Twirl         = model.Twirl
	Vigil         = model.Vigil
	MoodCalm      = model.MoodCalm
	MoodAttacking = model.MoodAttacking
	MoodHit       = model.MoodHit
	MoodWorried   = model.MoodWorried
	MoodWon       = model.MoodWon
	MoodLost      = model.MoodLost
	Moods         = model.Moods
)

// ScreenTournament calls the players of a tournament's match.
const ScreenTournament = model.ScreenTournament

// The data of that screen.
//
//nolint:revive // Each is documented where it is defined.
type (
	Call         = model.Call
	CalledPlayer = model.CalledPlayer
)
