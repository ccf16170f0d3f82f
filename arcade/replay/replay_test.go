package replay

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"bitfall/arcade/engine"
	"bitfall/internal/alloctest"
)

// sampleRules has no field at its zero value, but for the revision.
// sampleRules must stay as it is: its fingerprint is on record.
func sampleRules() engine.Rules {
	return engine.Rules{
		System: engine.Modern, Height: 20, Randomizer: engine.DealBag, Previews: 5, Hold: true, Ghost: true, HardDrop: true,
		Gravity: engine.Curve{
			{Level: 1, Speed: engine.Speed{Rows: 1, Ticks: 60}, LockDelay: engine.RulesDelay, EntryDelay: engine.RulesDelay},
			{Level: 9, Speed: engine.Speed{Rows: 2, Ticks: 11}, LockDelay: 20, EntryDelay: 5},
		},
		DAS: 9, Repeat: 2, LockDelay: 30, LockReset: engine.ResetOnStep, EntryDelay: 7, ClearDelay: 35,
		LinesPerLevel: 10, TicksPerLevel: 900, Goal: engine.Goal{Kind: engine.GoalLines, Amount: 150},
		Versus: &engine.Versus{
			Rounds: 3, LadderRounds: 1, Lines: [4]int{1, 1, 2, 4}, Spins: [3]int{2, 4, 6}, Minis: [2]int{1, 1},
			BackToBack: 1, Perfect: 10, Combo: []int{1, 2}, MaxRise: 10, HoleChange: 30,
		},
	}
}

// fullRules has every rule set, and so cannot be played.
func fullRules() engine.Rules {
	r := sampleRules()
	r.DigRows, r.RisingPieces, r.RisingRows, r.Overtime = 8, 13, engine.RiseMessy, 54_000
	r.Delays = []engine.Delays{{Level: 5, Entry: 6, EntryAfterClear: 7, Clear: 8, DAS: 9, Lock: 10}}
	r.SonicDrop, r.LockProtection, r.LockProtectionLevel = true, true, 900
	r.Scoring, r.Grading, r.QuickCharge = engine.ScoreSpeed, engine.GradeByPoints, true
	r.Medals = &engine.Medals{Fours: [...]int{1, 2, 3}, SectionTicks: 600}
	r.Barriers, r.RollTicks = []engine.Barrier{{Level: 500, Ticks: 12_300}}, 3701
	r.Stack, r.RollStack = engine.StackFading, engine.StackFading
	r.Hints = true
	r.Versus.Warning, r.Versus.Wells, r.Versus.MaxRivalSkill = 61, 4, 3
	return r
}

func sampleSetup(format engine.Format) engine.Setup {
	return engine.Setup{Rules: sampleRules(), Seed: 1<<63 + 1, Level: 3, Format: format}
}

// tapper presses a random button 20 times a second on average, with uneven timing.
type tapper struct {
	random engine.Random
	held   engine.Buttons
	left   int
}

func (t *tapper) next() engine.Buttons {
	if t.left == 0 {
		t.left = 1 + t.random.Below(2)
		if t.held == 0 {
			t.held = 1 << t.random.Below(7)
		} else {
			t.held = 0
		}
	}
	t.left--
	return t.held
}

// tap has two tappers play on, continuing the match whenever it ends.
func tap(r *Recorder, ticks int) {
	start := engine.Random(r.Match().Steps())
	hands := [2]tapper{{random: start}, {random: ^start}}
	for range ticks {
		held := [2]engine.Buttons{hands[0].next(), hands[1].next()}
		if r.Match().CanContinue() {
			held[0] = engine.Continue
		}
		r.Step(held)
	}
}

func recorded(format engine.Format, ticks int) *Recorder {
	r := Record(sampleSetup(format))
	tap(r, ticks)
	return r
}

func mustDecode(t *testing.T, file []byte) *Replay {
	t.Helper()
	r, err := Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func playOut(r *Replay) *engine.Match {
	playback := r.Play()
	for playback.Position() < playback.Length() {
		playback.Step()
	}
	return playback.Match()
}

func TestAMatchComesBackWheneverItIsEncoded(t *testing.T) {
	info := Info{Mode: "=kids", Title: "Café \"<ü>\"\n", Ranking: "score", Seat: 1}
	for _, format := range []engine.Format{engine.Solo, engine.Duel, engine.Ladder} {
		recorder := Record(sampleSetup(format))
		for _, length := range []int{0, 1, checkpointTicks - 1, checkpointTicks, checkpointTicks + 1, 5000} {
			tap(recorder, length-recorder.Match().Steps())
			r := mustDecode(t, recorder.Encode(info))
			if diff := cmp.Diff(sampleSetup(format), r.Setup) + cmp.Diff(info, r.Info); diff != "" {
				t.Error(diff)
			}
			if err := r.Verify(); err != nil {
				t.Error(err)
			}
			got, want := playOut(r), recorder.Match()
			if r.Length() != length || got.Hash() != want.Hash() || got.Total(0) != want.Total(0) {
				t.Errorf("format %d: %d ticks came back as %d, with totals %+v, want %+v",
					format, length, r.Length(), got.Total(0), want.Total(0))
			}
		}
	}
}

func TestPlaybackStopsAtTheEnd(t *testing.T) {
	playback := mustDecode(t, recorded(engine.Solo, 1).Encode(Info{})).Play()
	if first, second := playback.Step(), playback.Step(); !first || second || playback.Position() != 1 {
		t.Errorf("steps gave %v and %v, and position %d", first, second, playback.Position())
	}
}

func TestTheLargestHeaderComesBack(t *testing.T) {
	setup := sampleSetup(engine.Solo)
	setup.Rules.Gravity = longCurve()
	text := strings.Repeat("<", 1<<20)
	r := mustDecode(t, Record(setup).Encode(Info{Mode: text, Title: text, Ranking: text}))
	if r.Info.Title != text[:maxTextLength] || !cmp.Equal(r.Setup, setup) {
		t.Error("the title or the curve changed")
	}
}

func longCurve() (curve engine.Curve) {
	var random engine.Random
	for level := range engine.MaxLevel + 1 {
		speed := engine.Speed{Rows: 1 + int64(random.Below(20*engine.MaxSpeedTicks)), Ticks: engine.MaxSpeedTicks}
		curve = append(curve, engine.Pace{Level: level, Speed: speed, LockDelay: 600 - level/2, EntryDelay: 600 - level/2})
	}
	return curve
}

func TestAReplayReachesTheTickThatPanicked(t *testing.T) {
	recorder := recorded(engine.Solo, 200)
	rules := &recorder.Match().Setup().Rules
	curve := rules.Gravity
	rules.Gravity = nil
	var fatal engine.Buttons
	func() {
		defer func() { _ = recover() }()
		for fatal = range engine.Continue {
			recorder.Step([2]engine.Buttons{fatal})
		}
		t.Error("a game without a curve did not panic")
	}()
	rules.Gravity = curve

	r := mustDecode(t, recorder.Encode(Info{}))
	buttons := r.tracks[0].buttons
	if r.Length() != recorder.Match().Steps() || r.checks.ticks != r.Length()-1 ||
		engine.Buttons(buttons[len(buttons)-1]) != fatal {
		t.Errorf("%d ticks, %d of them checked, ending in %08b; the panic was in tick %d",
			r.Length(), r.checks.ticks, buttons[len(buttons)-1], recorder.Match().Steps())
	}
	if err := r.Verify(); err != nil {
		t.Error(err)
	}
}

func TestAMatchThatOutlastsTheLimitKeepsItsBeginning(t *testing.T) {
	recorder := Record(sampleSetup(engine.Solo))
	for range maxTicks + 10 {
		recorder.Step([2]engine.Buttons{})
	}
	if r := mustDecode(t, recorder.Encode(Info{})); r.Length() != maxTicks || recorder.Match().Steps() != maxTicks+10 {
		t.Errorf("kept %d of %d ticks", r.Length(), recorder.Match().Steps())
	}
}

func TestTenBusyMinutesStayUnder50KB(t *testing.T) {
	for _, c := range []struct {
		name   string
		format engine.Format
		curve  engine.Curve
		width  int
	}{
		{"one player", engine.Solo, sampleRules().Gravity, 8},
		{"two players", engine.Ladder, sampleRules().Gravity, 5},
		{"two players and the longest curve", engine.Ladder, longCurve(), 2},
	} {
		setup := sampleSetup(c.format)
		setup.Rules.Gravity = c.curve
		recorder := Record(setup)
		tap(recorder, budgetTicks)
		file := recorder.Encode(Info{})
		r := mustDecode(t, file)
		t.Logf("%s: %d bytes, %d check bits", c.name, len(file), r.checks.width)
		if err := r.Verify(); err != nil || len(file) >= 50_000 || r.checks.width < c.width {
			t.Errorf("%s: %d bytes with %d check bits, error %v", c.name, len(file), r.checks.width, err)
		}
	}
}

func TestRecordingAndPlayingAllocateNothing(t *testing.T) {
	recorder := Record(sampleSetup(engine.Ladder))
	if n := alloctest.SecondRun(func() { tap(recorder, budgetTicks) }); n != 0 {
		t.Errorf("recording ten minutes allocated %v times", n)
	}
	playback := mustDecode(t, recorder.Encode(Info{})).Play()
	if n := alloctest.SecondRun(func() {
		for range budgetTicks {
			playback.Step()
		}
	}); n != 0 {
		t.Errorf("playing ten minutes allocated %v times", n)
	}
}

// withButton returns the replay with one button of one tick changed, and the first tick in which that shows, or 0.
func withButton(r *Replay, tick int, button engine.Buttons) (changed *Replay, differs int) {
	copied, source := *r, Cursor{track: r.tracks[0]}
	copied.tracks = []track{{}, r.tracks[1]}
	for i := 1; i <= r.ticks; i++ {
		held, _ := source.Next()
		if i == tick {
			held ^= button
		}
		copied.tracks[0].add(held)
	}
	for a, b := r.Play(), copied.Play(); a.Step() && b.Step(); {
		if a.Match().Hash() != b.Match().Hash() {
			return &copied, a.Position()
		}
	}
	return &copied, 0
}

func TestVerifyNamesTheTickThatDiffers(t *testing.T) {
	recorder := recorded(engine.Solo, 1500)
	r := mustDecode(t, recorder.Encode(Info{}))
	for _, c := range []struct{ width, exactPercent, latest int }{{8, 98, 1}, {4, 90, 3}, {1, 45, 12}} {
		r.checks.width, r.checks.packed = c.width, appendPacked(nil, recorder.lowBytes, c.width)
		cases, exact := 0, 0
		for tick := 1; tick <= r.ticks; tick += 2 {
			changed, differs := withButton(r, tick, engine.Left)
			var mismatch *MismatchError
			if err := changed.Verify(); errors.As(err, &mismatch) != (differs > 0) {
				t.Fatalf("a change that shows in tick %d gave the error %v", differs, err)
			}
			if differs == 0 {
				continue
			}
			if late := mismatch.Tick - differs; late < 0 || late > c.latest || mismatch.Proven >= differs {
				t.Errorf("with %d bits, a change that shows in tick %d gave %+v", c.width, differs, *mismatch)
			}
			cases++
			if mismatch.Tick == differs {
				exact++
			}
		}
		if cases < 100 || exact*100 < cases*c.exactPercent {
			t.Errorf("with %d bits, %d of %d ticks were exact", c.width, exact, cases)
		}
	}
}

func TestVerifyReadsEveryCheckpoint(t *testing.T) {
	for i, want := range []MismatchError{{600, 0}, {1200, 600}, {1500, 1200}} {
		r := mustDecode(t, recorded(engine.Solo, 1500).Encode(Info{}))
		r.checks.checkpoints[i*checkpointSize] ^= 1
		if err := r.Verify(); err == nil || err.Error() != want.Error() {
			t.Errorf("error %v, want %v", err, &want)
		}
	}
}

func BenchmarkEncodeTenBusyMinutes(b *testing.B) {
	recorder := recorded(engine.Ladder, budgetTicks)
	for b.Loop() {
		recorder.Encode(Info{})
	}
}

func BenchmarkVerifyTenBusyMinutes(b *testing.B) {
	file := recorded(engine.Ladder, budgetTicks).Encode(Info{})
	for b.Loop() {
		r, err := Decode(bytes.NewReader(file))
		if err != nil || r.Verify() != nil {
			b.Fatal("the replay does not verify")
		}
	}
}
