package model

// Sound is one effect.
type Sound uint8

// The effects.
const (
	SoundMove Sound = iota
	SoundTurn
	SoundHold
	// SoundTouch is a piece coming to rest, and SoundLand it locking.
	SoundTouch
	SoundLand
	SoundDrop
	SoundClear
	SoundFour
	SoundSpin
	SoundCombo
	SoundPerfect
	SoundLevelUp
	SoundGradeUp
	SoundGarbage
	SoundDanger
	SoundCount
	SoundGo
	SoundGameOver
	SoundWin
	SoundRecord
	SoundChallenger
	SoundCoin
	SoundMenuMove
	SoundMenuSelect
	SoundMenuBack
	SoundRefuse
	// Sounds is how many effects there are.
	Sounds
)

// String is the effect's name in a theme and in the sound test.
func (s Sound) String() string {
	return [Sounds]string{
		"move", "turn", "hold", "touch", "land", "drop", "clear", "four", "spin", "combo", "perfect",
		"levelup", "gradeup", "garbage", "danger", "count", "go", "gameover", "win", "record",
		"challenger", "coin", "menumove", "menuselect", "menuback", "refuse",
	}[s]
}

// Tune is one piece of music.
type Tune uint8

// The tunes. The game tunes rise in energy.
const (
	NoTune Tune = iota
	TuneTitle
	TuneGame1
	TuneGame2
	TuneGame3
	// Tunes is one more than the last tune that Music.Tune can be.
	Tunes
)

// The tunes of families of modes, which only Music.Song can be.
const (
	TuneRetro = Tunes + iota
	TuneSummit
	TuneDash
	TuneDuel
	// AllTunes is one more than the last tune of all.
	AllTunes
)

// String is the tune's name in a theme and in the sound test.
func (t Tune) String() string {
	return [AllTunes]string{"none", "title", "game1", "game2", "game3", "retro", "summit", "dash", "duel"}[t]
}

// Music is what should be playing.
type Music struct {
	// Tune follows the speed of a game. Song, if set, is the mode's own, and is played in its place, unless the theme
	// has a Tune of its own and no such Song.
	Tune, Song Tune
	// Urgent is set while a stack is near the top.
	Urgent bool
	// Paused holds the tune where it is.
	Paused bool
	// Quiet turns everything down to the volume of quiet hours, the effects too.
	Quiet bool
}
