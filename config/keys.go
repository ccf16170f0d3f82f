package config

import (
	"time"

	"bitfall/arcade"
)

// A key is one setting. Reading, checking, printing, the schema and the reference page all work from these.
type key struct {
	name string
	field
	help string
}

// A table is keys and the tables below them. Its path is dotted, as in the file.
type table struct {
	path, help string
	keys       []key
	tables     []table
}

const hourSeconds = 3600

func seconds(target *time.Duration) field { return scaled(target, time.Second, 1, hourSeconds) }

// settingTables binds every key but those of modes and curves, which s already holds. Paths start from dir.
func settingTables(s *arcade.Settings, dir string) []table {
	modes := modeNames(s.Modes)
	return []table{
		cabinetTable(s, modes), coinsTable(&s.Coins), timersTable(&s.Timers), attractTable(&s.Attract, modes),
		displayTable(&s.Display, dir), audioTable(&s.Audio), outputsTable(&s.Outputs), controlsTable(&s.Controls),
	}
}

func cabinetTable(s *arcade.Settings, modes []string) table {
	c := &s.Cabinet
	return table{path: "cabinet", help: "What the cabinet offers and allows.", keys: []key{
		{"name", prose(&c.Name, 200), "The name on the title screen."},
		{"modes", modeList(&c.Modes, modes, true), "The select screen, in order."},
		{"languages", languageList(s), "The languages on offer. The first is the default, and players can switch."},
		{"players", wholeAmong(&c.Players, 1, arcade.Seats), "Sets of controls. With 1, versus is played against the CPU."},
		{"solo_layout", choice(&c.SoloLayout, "layout", "center", "half"),
			"Where a lone player stands: in the middle until someone joins, or on the seat's own half."},
		{"allow_exit", toggle(&c.AllowExit), "Whether a player can end the program."},
		{"exit_after_idle_seconds", scaled(&c.ExitAfterIdle, time.Second, 0, 24*hourSeconds),
			"End the program after this long in attract with no input. 0 never does."},
		{"pin", pin(&c.PIN), "Guards the operator menu."},
		{"operator_chord", toggle(&c.OperatorChord), "Whether a chord of player controls opens the operator menu."},
		{"blocked_names", initials(&c.BlockedNames), "Initials that the tables refuse and hide, with their look-alikes."},
		{"one_row_per_name", toggle(&c.OneRowPerName), "Whether a table shows only the best game of each name."},
		{"day_starts_at", timeOfDay(&c.DayStartsAt), "When today's table and the books' day turn over."},
		{"time_zone", timeZone(&c.TimeZone), "The zone of the books, the score tables and the hours."},
	}}
}

func timersTable(t *arcade.TimerSettings) table {
	return table{path: "timers", help: "How long each screen waits for a player.", keys: []key{
		{"select_seconds", seconds(&t.Select), "Choosing a mode."},
		{"continue_seconds", seconds(&t.Continue), "The offer to continue."},
		{"results_seconds", seconds(&t.Results), "The results of a game."},
		{"name_seconds", seconds(&t.Name), "Entering initials."},
		{"pause_seconds", seconds(&t.Pause), "All the pauses of one paid game."},
		{"free_pause_seconds", seconds(&t.FreePause), "Each pause in free play."},
		{"operator_seconds", scaled(&t.Operator, time.Second, 10, hourSeconds), "An operator menu that was left open."},
	}}
}

func attractTable(a *arcade.AttractSettings, modes []string) table {
	return table{path: "attract", help: "The show that runs while nobody plays.", keys: []key{
		{"pages", pageList(&a.Pages), "The cycle, in order."},
		{"title_seconds", seconds(&a.Title), "The length of a title page."},
		{"demo_seconds", seconds(&a.Demo), "The length of a demo."},
		{"scores_seconds", seconds(&a.Scores), "The length of a page of high scores."},
		{"howto_seconds", seconds(&a.HowTo), "The length of the how-to-play page."},
		{"modes", modeList(&a.Modes, modes, false), "The modes to demonstrate. An empty list means those on the menu."},
		{"skill", whole(&a.Skill, 1, 5), "The demo player, from a beginner to a master."},
		{"records", toggle(&a.Records), "Whether demos include the cabinet's own best games."},
		{"message", translatable(&a.Message, &a.MessageIn, 500), "A line of your own."},
		{"sound", choice(&a.Sound, "setting", "off", "occasional", "on"), "When the show makes a sound."},
		{"dim_after_minutes", scaled(&a.DimAfter, time.Minute, 0, 24*60),
			"Darken the screen after this long with no input. 0 never does."},
	}}
}

func displayTable(d *arcade.DisplaySettings, dir string) table {
	return table{path: "display", help: "The monitor and the look.", keys: []key{
		{"fullscreen", toggle(&d.Fullscreen), "Fill the screen, or run in a window."},
		{"monitor", whole(&d.Monitor, 1, 16), "Which monitor to use."},
		{"rotation", wholeIn(&d.Rotation, arcade.SettingRanges().Rotation), "Turns the picture clockwise, in degrees."},
		{"mirror", toggle(&d.Mirror), "Flips left and right, for a screen that is seen in a mirror."},
		{"overscan", wholeIn(&d.Overscan, arcade.SettingRanges().Overscan),
			"The margin at each edge, in percent of the screen."},
		{"aspect", aspect(&d.Aspect), "The shape of the unrotated screen, if its pixels are not square."},
		{"vsync", toggle(&d.VSync), "Whether to wait for the monitor's refresh."},
		{"renderer", choice(&d.Backend, "renderer", "auto", "gpu", "software"),
			"What draws the picture. Auto takes the GPU if there is a real one."},
		{"theme", theme(&d.Theme, dir), "The look and its sounds. A path may start with ~, or from this file's folder."},
		{"grid", toggle(&d.Grid), "Draws a grid in the well."},
		{"scanlines", toggle(&d.Scanlines), "Draws the dark lines of a tube."},
		{"reduced_motion", toggle(&d.ReducedMotion), "Calms the effects."},
		{"cocktail", toggle(&d.Cocktail), "Turns seat 2's half to face that player, across a table."},
	}}
}

func audioTable(a *arcade.AudioSettings) table {
	return table{path: "audio", help: "The sound.", keys: []key{
		{"volume", wholeIn(&a.Volume, arcade.SettingRanges().Volume), "The master volume."},
		{"music_volume", wholeIn(&a.Music, arcade.SettingRanges().Volume), "The music, as a share of the master volume."},
		{"effects_volume", wholeIn(&a.Effects, arcade.SettingRanges().Volume),
			"The effects, as a share of the master volume."},
		{"buffer_ms", scaled(&a.Buffer, time.Millisecond, 2, 200),
			"The most sound that may wait to be played. Raise it if the sound crackles."},
		{"device", prose(&a.Device, 200),
			"The sound device, as bitfall doctor names it. Auto prefers one with speakers or a monitor."},
		{"quiet_hours", week(&a.QuietHours), "When the attract show is silent, and games are quieter."},
		{"quiet_volume", wholeIn(&a.QuietVolume, arcade.SettingRanges().Volume),
			"The volume in quiet hours, as a share of the master volume."},
	}}
}
