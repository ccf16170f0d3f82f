package sim

import (
	"errors"
	"strings"
	"testing"

	"bitfall/arcade/engine"
)

func modernRules() *engine.Rules {
	return &engine.Rules{
		System: engine.Modern, Height: 20, Randomizer: engine.DealBag, Previews: 5, Hold: true, HardDrop: true,
		Gravity: engine.Curve{
			{Speed: engine.Speed{Rows: 1, Ticks: 60}, LockDelay: engine.RulesDelay, EntryDelay: engine.RulesDelay},
		},
		DAS: 9, Repeat: 2, LockDelay: 30, EntryDelay: 7, ClearDelay: 35,
		Goal: engine.Goal{Kind: engine.GoalLines, Amount: 2},
	}
}

func TestRun(t *testing.T) {
	tower := strings.Repeat("/....#.....", 21)[1:]
	for _, c := range []struct {
		name   string
		script Script
		want   string
	}{
		{
			"no inputs", Script{},
			`{"tick":0,"score":0,"lines":0,"level":0,"over":false,"board":[],"piece":null}`,
		},
		{
			"the first word is the tick of entry", Script{Inputs: "left", Queue: "T", Level: 3},
			`{"tick":1,"score":0,"lines":0,"level":3,"over":false,"board":[],` +
				`"piece":{"kind":"T","cells":[[3,20],[2,19],[3,19],[4,19]]}}`,
		},
		{
			"repeats", Script{Inputs: "left*20 wait cw wait drop", Queue: "T", Level: 1},
			`{"tick":24,"score":36,"lines":0,"level":1,"over":false,"board":[".#........",".##.......",".#........"],` +
				`"piece":null}`,
		},
		{
			"joined buttons, in any case and spacing", Script{Inputs: " Hold+RIGHT+down*4\r\n\tccw ", Queue: "tj"},
			`{"tick":5,"score":2,"lines":0,"level":0,"over":false,"board":[],` +
				`"piece":{"kind":"J","cells":[[5,18],[5,17],[4,16],[5,16]]}}`,
		},
		{
			"a clear shows at once", Script{Inputs: "drop", Queue: "I", Board: "#........./###....###", Level: 1},
			`{"tick":1,"score":138,"lines":1,"level":1,"over":false,"board":["#........."],"piece":null}`,
		},
		{
			"the goal stops the script", Script{Inputs: "drop wait*999", Queue: "O", Board: "####..####/####..####", Level: 1},
			`{"tick":1,"score":1538,"lines":2,"level":1,"over":true,"board":[],"piece":null}`,
		},
		{
			"so does a top-out", Script{Inputs: "wait*999", Queue: "O", Board: tower},
			`{"tick":1,"score":0,"lines":0,"level":0,"over":true,"board":["` +
				strings.ReplaceAll(tower, "/", `","`) + `"],"piece":null}`,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			var out strings.Builder
			if err := Run(&out, modernRules(), c.script); err != nil || out.String() != c.want+"\n" {
				t.Errorf("error %v\n got %swant %s", err, out.String(), c.want)
			}
		})
	}
}

func TestSeedChoosesThePieces(t *testing.T) {
	play := func(seed uint64) string {
		var out strings.Builder
		if err := Run(&out, modernRules(), Script{Inputs: strings.Repeat("drop wait*7 ", 6), Seed: seed}); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	if first, again, other := play(1), play(1), play(2); first != again || first == other {
		t.Errorf("seeds 1, 1 and 2 gave\n%s%s%s", first, again, other)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for _, c := range []struct {
		script Script
		want   string
	}{
		{Script{Inputs: "left jump"}, `input 2 is "jump": "jump" is not a button; use left`},
		{Script{Inputs: "left + cw"}, "none around + or *"},
		{Script{Inputs: "*3"}, "is not a button"},
		{Script{Inputs: "left*"}, "a count from 1 to 10000000"},
		{Script{Inputs: "left*0"}, "a count from 1"},
		{Script{Inputs: "left*-4"}, "a count from 1"},
		{Script{Inputs: "left*2+cw"}, "as in left+down*20"},
		{Script{Inputs: "wait*99999999999999999999"}, "a count from 1"},
		{Script{Inputs: "wait*10000000 cw"}, "more than 10000000 ticks"},
		{Script{Queue: "TX"}, "'X' is not a piece"},
		{Script{Level: -1}, "from 0 to 999"},
		{Script{Board: "###"}, "board row 1"},
		{Script{Board: "##########/#........./.#........"}, "board row 1 is full"},
		{Script{Board: strings.Repeat("/#.........", 41)[1:]}, "the board has 41 rows, and this mode's well holds 40"},
	} {
		var out strings.Builder
		err := Run(&out, modernRules(), c.script)
		if !errors.Is(err, ErrScript) || !strings.Contains(err.Error(), c.want) || out.Len() > 0 {
			t.Errorf("%+v: printed %q with error %v, want %q", c.script, out.String(), err, c.want)
		}
	}
}
