package render

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/replay"
	"bitfall/config/configtest"
)

var record = flag.Bool("record", false, "play the golden images' games again, with today's bot and rules")

// recording is a scene with games in it, kept so that no change to the bot or the rules alters its picture.
type recording struct {
	// Replays are the files of its matches.
	Replays [][]byte
	Spans   []span
	// Cocktail is the one setting that a scene of games changes the picture with.
	Cocktail bool `json:",omitempty"`
	// Last is the final View, less its settings, matches, rules and figures.
	Last arcade.View
}

// span is a run of ticks in which only the clocks and the matches move.
type span struct {
	// Age is the screen's, on the first of the ticks.
	Ticks, Age int
	Screen     arcade.Screen
	Stations   [arcade.Seats]spanStation
}

type spanStation struct {
	Stage arcade.Stage
	// Replay counts from 1, and is 0 for no match. Steps is where the match stood on the span's first tick.
	Replay, Steps int
	Side          engine.Side
	Stepped       bool
}

// at is what a span has come to after some ticks.
func (s span) at(tick int) span {
	s.Age += tick
	for i := range s.Stations {
		if s.Stations[i].Stepped {
			s.Stations[i].Steps += tick
		}
	}
	return s
}

// sceneRecorder watches a scene, and plays each of its matches again into a replay.
type sceneRecorder struct {
	spans   []span
	matches []*engine.Match
	copies  []*replay.Recorder
}

func (r *sceneRecorder) Observe(v *arcade.View) {
	now := span{Age: v.Age, Screen: v.Screen}
	for i, s := range v.Stations {
		now.Stations[i].Stage = s.Stage
		if s.Match != nil {
			now.Stations[i] = spanStation{s.Stage, r.follow(s.Match), s.Match.Steps(), s.Side, s.Stepped}
		}
	}
	if len(r.spans) > 0 {
		last := &r.spans[len(r.spans)-1]
		now.Ticks = last.Ticks
		if last.at(last.Ticks) == now {
			last.Ticks++
			return
		}
	}
	now.Ticks = 1
	r.spans = append(r.spans, now)
}

// follow brings a match's copy up to date, and returns its number.
func (r *sceneRecorder) follow(match *engine.Match) int {
	if !slices.Contains(r.matches, match) {
		r.matches, r.copies = append(r.matches, match), append(r.copies, replay.Record(*match.Setup()))
	}
	i := slices.Index(r.matches, match)
	for r.copies[i].Match().Steps() < match.Steps() {
		var buttons [engine.MaxSides]engine.Buttons
		for side := range match.Sides() {
			buttons[side] = match.Game(side).Held()
		}
		r.copies[i].StepAll(buttons[:match.Sides()])
	}
	return i + 1
}

// recordScene writes a scene's recording, if it has any games.
func recordScene(t *testing.T, scene, path string) {
	var r sceneRecorder
	all := recording{Last: *stage(t, scene, configtest.Settings(t), &r)}
	// A linked match is shown with its wells at different ticks, so it cannot be played again from what is seen.
	if len(r.matches) == 0 || r.matches[0].Setup().AttackDelay > 0 {
		return
	}
	for i, recorder := range r.copies {
		if recorder.Match().Total(0) != r.matches[i].Total(0) {
			t.Fatalf("the copy of match %d went another way", i+1)
		}
		all.Replays = append(all.Replays, recorder.Encode(replay.Info{}))
	}
	all.Last.Battle.Match = nil
	all.Cocktail = all.Last.Settings.Display.Cocktail
	all.Spans, all.Last.Settings, all.Last.Events, all.Last.Language = r.spans, nil, nil, nil
	for i := range all.Last.Stations {
		s := &all.Last.Stations[i]
		s.Match, s.Language, s.Figures = nil, nil, arcade.Figures{}
		s.Choice.Modes, s.Choice.Preview = nil, nil
		if s.Mode != nil {
			mode := *s.Mode
			mode.Rules, s.Mode = engine.Rules{}, &mode
		}
	}
	file, err := json.Marshal(&all)
	check(t, err)
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(t, os.WriteFile(path, append(file, '\n'), 0o644))
}

// play shows an observer every tick of a recording, and returns the last View.
func (r *recording) play(t *testing.T, observer arcade.Observer) *arcade.View {
	var playbacks []*replay.Playback
	for _, file := range r.Replays {
		decoded, err := replay.Decode(bytes.NewReader(file))
		check(t, err)
		check(t, decoded.Verify())
		playbacks = append(playbacks, decoded.Play())
	}
	v := &arcade.View{Settings: configtest.Settings(t)}
	v.Settings.Display.Cocktail = r.Cocktail
	for _, whole := range r.Spans {
		for tick := range whole.Ticks {
			now := whole.at(tick)
			v.Tick, v.Screen, v.Age = v.Tick+1, now.Screen, now.Age
			for i, s := range now.Stations {
				v.Stations[i] = arcade.Station{Stage: s.Stage, Side: s.Side, Stepped: s.Stepped}
				if s.Replay > 0 {
					playback := playbacks[s.Replay-1]
					for range s.Steps - playback.Position() {
						playback.Step()
					}
					v.Stations[i].Match = playback.Match()
				}
			}
			observer.Observe(v)
		}
	}
	r.Last.Settings = v.Settings
	for i := range r.Last.Stations {
		s := &r.Last.Stations[i]
		s.Match = v.Stations[i].Match
		if s.Stage == arcade.StageChoosing {
			s.Mode = v.Settings.Mode(s.Mode.Name)
			s.Choice.Preview = s.Mode.SampleMatch()
		}
		if s.Match != nil {
			s.Mode.Rules = s.Match.Setup().Rules
			if s.Match.Setup().Format == engine.Battle {
				r.Last.Battle.Match = s.Match
			}
		}
	}
	return &r.Last
}

// goldenView plays a scene's recording. A scene with no games, or a linked one, comes from a real cabinet.
func goldenView(t *testing.T, scene string, observer arcade.Observer) *arcade.View {
	path := filepath.Join("testdata", "recordings", scene+".json")
	if *record {
		recordScene(t, scene, path)
	}
	file, err := os.ReadFile(path)
	if os.IsNotExist(err) {
		v := stage(t, scene, configtest.Settings(t), watcher(func(v *arcade.View) {
			if !slices.ContainsFunc(v.Stations[:], func(s arcade.Station) bool { return s.Match != nil }) {
				observer.Observe(v)
			}
		}))
		recordable := func(s arcade.Station) bool { return s.Match != nil && s.Match.Setup().AttackDelay == 0 }
		if slices.ContainsFunc(v.Stations[:], recordable) {
			t.Fatalf("%s is missing; run go test ./render -run Golden/%s -record -update", path, scene)
		}
		rewind(v)
		return v
	}
	check(t, err)
	var r recording
	check(t, json.Unmarshal(file, &r))
	return r.play(t, observer)
}

// rewind shows previews and linked matches as they begin, so that no change to the bot alters the picture.
func rewind(v *arcade.View) {
	for i := range v.Stations {
		s := &v.Stations[i]
		if s.Choice.Preview != nil {
			s.Choice.Preview = s.Mode.SampleMatch()
		}
		if s.Match != nil {
			s.Match, s.Figures, s.Danger = engine.NewMatch(*s.Match.Setup()), arcade.Figures{}, false
		}
	}
	if b := &v.Battle; b.Match != nil {
		b.Match = engine.NewMatch(*b.Match.Setup())
		for i, w := range b.Wells {
			b.Wells[i] = arcade.BattleWell{
				Name: w.Name, Rival: arcade.Rival{Character: w.Rival.Character},
				Guest: w.Guest, Seated: w.Seated, Half: w.Half, KnockedOutBy: engine.Nobody,
			}
		}
	}
}
