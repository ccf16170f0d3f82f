package replay

import (
	"encoding/json"
	"reflect"
	"testing"

	"bitfall/arcade/engine"
)

// Score tables are keyed by these. If they change, every cabinet's scores vanish from view.
func TestFingerprintsNeverChange(t *testing.T) {
	full := sampleRules()
	bare := engine.Rules{Gravity: engine.Curve{{Speed: engine.Speed{Rows: 1, Ticks: 48}}}, Height: 20, DAS: 12}
	if got, want := Fingerprint(&full)+" "+Fingerprint(&bare), "e527f91a46151f18 b858c94f97715071"; got != want {
		t.Errorf("fingerprints are %s, want %s", got, want)
	}
}

// eachValue calls visit with every number and switch inside v.
func eachValue(v reflect.Value, path string, visit func(path string, v reflect.Value)) {
	switch v.Kind() {
	case reflect.Pointer:
		eachValue(v.Elem(), path, visit)
	case reflect.Struct:
		for i := range v.NumField() {
			eachValue(v.Field(i), path+"."+v.Type().Field(i).Name, visit)
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			eachValue(v.Index(i), path, visit)
		}
	default:
		visit(path, v)
	}
}

// This fails when engine.Rules gains a field that storedRules lacks.
func TestEveryRuleChangesTheFingerprint(t *testing.T) {
	rules := fullRules()
	// The first entry's level changes nothing, as that entry holds below it too.
	seen, harmless := map[string]bool{Fingerprint(&rules): true}, reflect.ValueOf(&rules.Gravity[0].Level).Pointer()
	eachValue(reflect.ValueOf(&rules), "Rules", func(path string, v reflect.Value) {
		switch {
		case path == "Rules.Revision":
			return
		case v.IsZero():
			t.Errorf("%s is zero in fullRules, so no test sees it stored", path)
		case path == "Rules.RisingRows" || path == "Rules.Scoring":
			v.SetZero() // they have no higher value
		case v.CanInt():
			v.SetInt(v.Int() + 1)
		case v.CanUint():
			v.SetUint(v.Uint() + 1)
		default:
			v.SetZero()
		}
		if got := Fingerprint(&rules); seen[got] != (v.Addr().Pointer() == harmless) {
			t.Errorf("%s: a fingerprint seen before is %v", path, seen[got])
		}
		seen[Fingerprint(&rules)] = true
	})
}

func TestOnlyARollThatCountsChangesTheFingerprint(t *testing.T) {
	for grading, counts := range map[engine.Grading]bool{engine.GradeByScore: false, engine.GradeByPoints: true} {
		without := sampleRules()
		without.Grading = grading
		with := without
		with.RollTicks, with.RollStack = 2968, engine.StackFading
		if changed := Fingerprint(&with) != Fingerprint(&without); changed != counts {
			t.Errorf("under grading %d, a roll changing the fingerprint is %v", grading, changed)
		}
	}
}

func TestEveryRuleSurvivesStorage(t *testing.T) {
	var stored storedRules
	var got engine.Rules
	want := fullRules()
	if err := json.Unmarshal(mustJSON(storeRules(&want)), &stored); err != nil {
		t.Fatal(err)
	}
	if err := stored.load(&got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("loaded %+v, want %+v; error %v", got, want, err)
	}
}

func TestACorrectionKeepsTheFingerprint(t *testing.T) {
	latest := sampleRules()
	for revision := engine.FirstRevision; revision <= engine.LatestRevision(); revision++ {
		rules := sampleRules()
		rules.Revision = revision
		if Fingerprint(&rules) != Fingerprint(&latest) {
			t.Errorf("revision %d has a score table of its own", revision)
		}
	}
}

func TestSpellingDoesNotChangeTheFingerprint(t *testing.T) {
	plain, wordy := sampleRules(), sampleRules()
	plain.Goal, wordy.Goal = engine.Goal{}, engine.Goal{Amount: 5}
	plain.Versus.Combo, wordy.Versus.Combo = nil, []int{}
	again := wordy.Gravity[0]
	again.Level, again.Speed = 4, engine.Speed{Rows: 3, Ticks: 180}
	wordy.Gravity = engine.Curve{wordy.Gravity[0], again, wordy.Gravity[1]}
	if Fingerprint(&plain) != Fingerprint(&wordy) {
		t.Error("the same rules have two fingerprints")
	}
}
