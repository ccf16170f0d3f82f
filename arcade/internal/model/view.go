package model

import (
	"time"

	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/text"
)

// View is the whole visible and audible state of the cabinet after one tick.
// It and all it points to are for reading, and only until the next tick.
type View struct {
	// Tick counts from power-on, and Age from when Screen began.
	Tick     int64
	Screen   Screen
	Age      int
	Settings *Settings
	Events   []Event
	Music    Music
	// Language words whatever belongs to no one station. The strings here are in it already. Nil is English.
	Language *text.Language

	// Credits is the line at the foot of the screen, such as "FREE PLAY" or "CREDITS 2 1/4".
	Credits string
	// Prices say in attract what play costs, a line each: the plain price, then any bonus. Free play has none.
	Prices []string
	// Prompt invites a player: "PRESS START" or "INSERT COIN".
	Prompt string
	// Notice is a banner that everyone should see, such as an unplugged controller. It may be long.
	Notice string
	// Tip is a Notice that is no warning. It gives way to one.
	Tip string
	// Flagged asks for a discreet mark in attract: the operator menu has a warning.
	Flagged bool
	Dimmed  bool

	// Stations are the left and right seats on the demo and replay screens, and from select to name.
	Stations [Seats]Station
	// Solo says that only Stations[0] can be in use, so it may take the whole screen.
	// Otherwise each station has its half, but for a Lone one.
	Solo bool
	Lone Lone
	// Battle has the wells that no station shows.
	Battle Battle
	// Caption and Subcaption label a demo or a replay, such as "RECORD GAME" and "BY ABC".
	Caption, Subcaption string

	// Gathering lies over the attract show, while another cabinet is calling for players.
	Gathering Gathering
	// Scores is for ScreenScores.
	Scores ScoreTable
	// HowTo is for ScreenHowTo.
	HowTo HowTo
	// Menu is for ScreenOperator and ScreenWizard. On ScreenPause it lies over the frozen Stations.
	Menu Menu
	// Call is for ScreenTournament.
	Call Call
	// Fault is the error text of ScreenFault, in lines that should keep their spacing.
	Fault []string
}

// Stage is what one seat is doing.
type Stage uint8

// The stages of a seat.
const (
	// StageVacant invites a player with View.Prompt.
	StageVacant Stage = iota
	StageChoosing
	StagePlaying
	// StageContinue, StageResults, StageNaming and StageChampion lie over the final board.
	StageContinue
	StageResults
	StageNaming
	// StageChampion is the winner of a versus match, waiting for a challenger.
	StageChampion
)

// Station is one seat's share of the screen.
type Station struct {
	Stage Stage
	// Age is the ticks since Stage began.
	Age int
	// Language is that of whoever sits here. The strings of this station are in it already.
	Language *text.Language
	// Name is who sits here, such as "1P", "CPU" or "ABC".
	Name string
	// Mode is being played or, while choosing, highlighted. A vacant seat has the other's.
	Mode *Mode
	// Table is Mode's top ten, of all time or for a daily mode of today. It may be nil.
	Table *ScoreTable
	// Countdown is the whole seconds until the stage ends by itself; 0 shows no timer.
	Countdown int
	// Message is one short line for this player, such as what the buttons do here.
	Message string

	// Match is nil while vacant or choosing. Side is this station's well in it.
	Match *engine.Match
	Side  engine.Side
	// Stepped says that Match moved on this tick, so that its games' reports are new.
	Stepped bool
	// Banner is large text over the well, such as "READY" or "GAME OVER". It is BannerKind, worded.
	Banner     string
	BannerKind BannerKind
	// Danger says that the stack is near the top.
	Danger bool
	// Rival is set where the CPU plays this well.
	Rival Rival
	// Hint is the place that is suggested for the piece in play.
	Hint Hint
	// Streak is the versus matches won in a row.
	Streak int
	// Series is a tournament's match, of which Match is one game.
	Series Series
	// ByCPU says that nobody sits here, and the well is the CPU's or another cabinet's. Message may then invite a
	// challenger.
	ByCPU bool
	// Hidden keeps the well, the queue and the hold out of view, in a pause and the count back into play.
	Hidden bool
	// Race compares Match with the mode's record.
	Race Race
	// Figures is for Match or, while choosing, for Mode.
	Figures Figures

	// Card is the seat's controls: all of them on select, and in play those that have yet to be used.
	Card []CardRow

	// Gathering takes the place of the Choice once that is made, and CalledOff that of the Results.
	Gathering Gathering
	CalledOff CalledOff

	Choice  Choice
	Offer   Offer
	Results Results
	Naming  Naming
	SignIn  SignIn
}

// Race is how a game against the clock stands beside the record.
type Race struct {
	// Known is false if there is no record, or until its replay has been read.
	Known bool
	// Lead is the ticks by which the game is ahead. It is negative behind.
	Lead int
}

// Results sums up a finished game.
type Results struct {
	// Headline is the figure that the mode is ranked by, such as "128,400", "0:41.27" or "S4".
	Headline string
	// Rows are the other figures, at most 12.
	Rows []Item
	// Rank and TodayRank count from 1; 0 is outside the top ten.
	Rank, TodayRank int
	// WeekRank and MonthRank are the same for this week and this month.
	WeekRank, MonthRank int
	// Best is the best earlier game of the player's initials, if they have one. NewBest says that this one beat it.
	Best    Item
	NewBest bool
	// Review is nil if the game gets none, and empty until the coach has finished.
	Review *Review
	// OnReview says which to show where there is no room for both the figures and the Review.
	OnReview bool
	// ReviewAge is the ticks for which the Review's mistake has been playing.
	ReviewAge int
	// Code leads to the game's page, on a joined cabinet.
	Code *QR
}

// NameLength is the number of initials.
const NameLength = 3

// Naming is initials being entered with the stick.
type Naming struct {
	// Letters has a space where nothing is entered yet. At Cursor it has the letter on offer.
	Letters [NameLength]byte
	// Cursor is NameLength once only confirming is left.
	Cursor int
	// Before and After are the letters on either side of the one on offer.
	Before, After byte
}

// ScoreTable is one top ten, ready to show.
type ScoreTable struct {
	// Title names the mode, and Period is "ALL TIME" or "TODAY".
	Title, Period string
	// Heading names the ranked figure, such as "SCORE", and DetailHeading the second one, such as "LINES".
	Heading, DetailHeading string
	// Rows are best first, and may be fewer than ten, or none.
	Rows []ScoreRow
	// Venue says that the table is of all the venue's cabinets. Each row's Detail then names its cabinet.
	Venue bool
}

// ScoreRow is one entry of a ScoreTable.
type ScoreRow struct {
	Name, Value, Detail string
	// Continued marks a game that was revived for a credit.
	Continued bool
	// Roll is how far the game got in a credit roll that counts.
	Roll RollMark
	// Fresh marks a score that has just been set.
	Fresh bool
	// Unverified marks a game in a venue's table that had no replay.
	Unverified bool
}

// HowTo is the animated lesson: a real game plays while each control is pointed out in turn.
type HowTo struct {
	Game    *engine.Game
	Figures Figures
	// Held are the buttons that the lesson is pressing.
	Held    engine.Buttons
	Lessons []Lesson
	// Current is the index of the lesson being shown.
	Current int
	// Colors are those of player 1's input.PlayButtons.
	Colors [4]input.Color
}

// Lesson is one line of the how-to page.
type Lesson struct {
	// Buttons are the ones it is about; none for a rule of the game.
	Buttons engine.Buttons
	// Text says what they do, and Controls names what is really bound to them, for each seat.
	Text     string
	Controls [Seats]string
}

// Menu is a list with a cursor, and perhaps a figure beside it.
type Menu struct {
	Title string
	// Text is a large line above the items: a question, or the control to press.
	Text string
	// Items may be more than fit, and then scroll with the cursor.
	Items []Item
	// Keys names each of the operator menu's Items in every language: by its message's ID, or its mode's name.
	Keys []string
	// Cursor is an index of Items, or -1. Editing says that its value is being changed.
	Cursor  int
	Editing bool
	// CursorHalf is whose Cursor it is on ScreenPause. The other player's is at the top.
	CursorHalf Half
	// Help explains the item under the cursor, and Hint says what the buttons do.
	Help, Hint string
	// Warnings are faults that the operator should read. They may be long.
	Warnings []string
	// Countdown is the whole seconds until the menu moves on by itself; 0 shows no timer.
	Countdown int

	Figure Figure
	Curve  engine.Curve
	Plot   Plot
	Bars   []Bar
	Lights []LightRow
	// Frames are the latest intervals between frames, oldest first.
	Frames []time.Duration
	// TitleID and ItemIDs are set for a menu that each seat reads in its own language.
	TitleID text.ID
	ItemIDs []text.ID
}

// Item is a label and its value.
type Item struct{ Label, Value string }

// Figure says what a Menu shows besides its items.
type Figure uint8

// The figures.
const (
	NoFigure Figure = iota
	// FigureCurve plots Menu.Curve.
	FigureCurve
	// FigureBars charts Menu.Bars, of which there are at most 31.
	FigureBars
	// FigureLights shows Menu.Lights.
	FigureLights
	// FigureFrames charts Menu.Frames against the length of a tick.
	FigureFrames
	// FigureCrosshatch and FigureColourBars fill the screen, and mark the overscan margin.
	FigureCrosshatch
	FigureColourBars
)

// Bar is one bar of a chart.
type Bar struct {
	Label string
	Value int64
}

// LightRow is a titled row of controls in the input test.
type LightRow struct {
	Title  string
	Lights []Light
}

// Light is one control, lit while it is held.
type Light struct {
	Label string
	On    bool
}
