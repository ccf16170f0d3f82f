package config

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/ledger"
	"bitfall/config/lenient"
)

func (r *reader) readBuiltInModes(group *lenient.Node) {
	for _, n := range group.Members() {
		m := arcade.Mode{Name: n.Key, Credits: 1}
		if n.Get("rounds") != nil {
			m.Rules.Versus = new(engine.Versus)
		}
		r.readTable(modeTable(&m, r.Settings.Curves), n)
		r.Settings.Modes = append(r.Settings.Modes, m)
	}
}

// A modeResolver resolves the file's modes, each after its base.
type modeResolver struct {
	*reader
	builtIn []arcade.Mode
	// waiting holds the tables that are still to be read, by index in Settings.Modes.
	waiting map[int]*lenient.Node
	// trail is the modes that wait for a base, to catch a loop.
	trail []string
	// unsound modes had problems. What derives from them is not checked, as that would only repeat those.
	unsound map[string]bool
}

func (r *reader) readModes(file *lenient.Node) {
	resolver := modeResolver{
		reader: r, builtIn: slices.Clone(r.Settings.Modes), waiting: map[int]*lenient.Node{}, unsound: map[string]bool{},
	}
	for _, n := range r.definitions(file.Get("modes"), "mode") {
		i := indexFolded(modeNames(resolver.builtIn), n.Key)
		if i < 0 {
			i = len(r.Settings.Modes)
			r.Settings.Modes = append(r.Settings.Modes, arcade.Mode{Name: definedName(n)})
		} else if isNamesake(file, n, modeNames(resolver.builtIn)) {
			r.Settings.Modes[i] = arcade.Mode{Name: r.Settings.Modes[i].Name}
			r.namesakes = append(r.namesakes, r.Settings.Modes[i].Name)
		}
		resolver.waiting[i] = n
	}
	for i := range r.Settings.Modes {
		resolver.resolve(i)
	}
}

func (r *modeResolver) resolve(i int) arcade.Mode {
	m, n := &r.Settings.Modes[i], r.waiting[i]
	if n == nil {
		return *m
	}
	r.trail = append(r.trail, m.Name)
	base, sound := r.baseOf(i, n)
	r.trail = r.trail[:len(r.trail)-1]
	delete(r.waiting, i)

	name, title := m.Name, m.Title
	*m = base
	m.Name, m.Title, m.TitleIn = name, title, nil
	if v := base.Rules.Versus; v != nil {
		m.Rules.Versus = new(*v)
	}
	r.bases[name] = base
	sound = r.readTable(withBase(modeTable(m, r.Settings.Curves), base.Name, nil), n) && sound
	if sound {
		r.report(derivedMode{m, &base, n}.settle())
	}
	r.unsound[name] = !sound
	return *m
}

// baseOf is what a mode starts from.
// After a problem, another mode stands in, so that the other keys can still be checked.
func (r *modeResolver) baseOf(i int, n *lenient.Node) (base arcade.Mode, sound bool) {
	names, key := modeNames(r.Settings.Modes), n.Get("base")
	if key == nil {
		key = &lenient.Node{Path: n.Path, Line: n.Line, Text: r.impliedBase(i, n).Name}
	}
	j, bad := lookUp(key, "base mode", names)
	switch {
	case bad != nil:
	case j == i && r.isBuiltIn(i):
		return r.builtIn[i], true
	case slices.Contains(r.trail, names[j]):
		loop := slices.Concat(r.trail[slices.Index(r.trail, names[j]):], names[j:j+1])
		bad = refuse(key, "the bases form a loop: "+strings.Join(loop, " -> "), "base one of them on a built-in mode")
	default:
		return r.resolve(j), !r.unsound[names[j]]
	}
	r.report(bad)
	return r.builtIn[slices.IndexFunc(r.builtIn, func(m arcade.Mode) bool { return m.Rules.Versus != nil })], false
}

func (r *modeResolver) isBuiltIn(i int) bool {
	return i < len(r.builtIn) && !slices.Contains(r.namesakes, r.builtIn[i].Name)
}

// impliedBase is a built-in mode itself, or else the first one with the rules that the table names.
func (r *modeResolver) impliedBase(i int, n *lenient.Node) arcade.Mode {
	if r.isBuiltIn(i) {
		return r.builtIn[i]
	}
	system := r.builtIn[0].Rules.System
	if rules := n.Get("rules"); rules != nil {
		ruleSet(&system).read(rules) // any problem is reported with the other keys
	}
	return r.builtIn[slices.IndexFunc(r.builtIn, func(m arcade.Mode) bool { return m.Rules.System == system })]
}

// A derivedMode has had its own keys read over its base. What it inherited gives way to what it set.
type derivedMode struct {
	mode, base *arcade.Mode
	table      *lenient.Node
}

func (d derivedMode) sets(key string) bool { return d.table.Get(key) != nil }

// blame is the first of some keys that the mode sets, or else its table.
func (d derivedMode) blame(keys ...string) *lenient.Node {
	return first(append(mapped(keys, d.table.Get), d.table)...)
}

func (d derivedMode) settle() problems {
	m := d.mode
	if m.Title == "" {
		initial, size := utf8.DecodeRuneInString(m.Name)
		m.Title = string(unicode.ToUpper(initial)) + strings.NewReplacer("_", " ", "-", " ").Replace(m.Name[size:])
	}
	if d.sets("gravity") && !d.sets("gravity_points") {
		m.Points = nil
	}
	if !d.sets("description") && m.Rules.Goal != d.base.Rules.Goal && m.Rules.Versus == nil {
		m.Description, m.DescriptionIn = goalMessage(m.Rules.Goal).String(), nil
	}
	return slices.Concat(d.settleRising(), d.settleStart(), d.settleDemo(), d.settleRanking(), d.settleExtras())
}

func (d derivedMode) settleRising() problems {
	r := &d.mode.Rules
	switch {
	case r.System == engine.Master && d.sets("lines_per_level"):
		return refuse(d.blame("lines_per_level"), "Master rules count levels by pieces and lines", "remove this key")
	case r.System == engine.Master:
		r.LinesPerLevel = 0
	case r.Goal.Kind == engine.GoalLevel && r.LinesPerLevel == 0 && r.TicksPerLevel == 0:
		return refuse(d.blame("goal", "lines_per_level", "seconds_per_level", "rules"),
			"the goal is a level, but the level never rises",
			"set lines_per_level or seconds_per_level, or another goal")
	}
	return nil
}

// highestStart is the last level that is short of the goal.
func (d derivedMode) highestStart() int {
	if g := d.mode.Rules.Goal; g.Kind == engine.GoalLevel {
		return g.Amount - 1
	}
	return engine.MaxLevel
}

func (d derivedMode) settleStart() problems {
	m := d.mode
	if !d.sets("min_start_level") && !d.sets("max_start_level") && m.MinLevel == m.MaxLevel {
		m.MinLevel, m.MaxLevel = m.StartLevel, m.StartLevel // the base offers no choice, so nor does this
	}
	// These must rise in this order. Each that is inherited moves as little as it has to.
	keys := []string{"min_start_level", "start_level", "max_start_level"}
	levels := []*int{&m.MinLevel, &m.StartLevel, &m.MaxLevel}
	for i, key := range keys {
		if !d.sets(key) {
			*levels[i] = min(*levels[i], d.highestStart())
		}
	}
	for i, key := range keys {
		if !d.sets(key) {
			continue
		}
		if bad := d.checkShortOfGoal(key, *levels[i]); bad != nil {
			return bad
		}
		for j, other := range keys {
			if j < i && *levels[j] > *levels[i] || j > i && *levels[j] < *levels[i] {
				if d.sets(other) {
					return refuse(d.blame(key), fmt.Sprintf("%d does not fit with %s = %d", *levels[i], other, *levels[j]),
						"keep min_start_level <= start_level <= max_start_level")
				}
				*levels[j] = *levels[i]
			}
		}
	}
	return nil
}

func (d derivedMode) checkShortOfGoal(key string, level int) problems {
	if level <= d.highestStart() {
		return nil
	}
	return refuse(d.blame(key), fmt.Sprintf("a game from level %d would start at its goal", level),
		fmt.Sprintf("use a level up to %d", d.highestStart()))
}

func (d derivedMode) settleDemo() problems {
	m := d.mode
	switch {
	case d.sets("demo_level"):
		return d.checkShortOfGoal("demo_level", m.DemoLevel)
	case m.DemoLevel >= d.highestStart() || (m.Rules.System == engine.Master) != (d.base.Rules.System == engine.Master):
		m.DemoLevel = m.StartLevel
	case d.base.DemoLevel <= d.base.MaxLevel:
		m.DemoLevel = min(m.DemoLevel, m.MaxLevel)
	}
	m.DemoLevel = max(m.DemoLevel, m.MinLevel)
	return nil
}

func naturalRanking(rules *engine.Rules) ledger.Ranking {
	switch rules.SetupFor(1).Format {
	case engine.Battle:
		return ledger.ByPlace
	case engine.Ladder:
		return ledger.ByStage
	default:
		return ledger.ByScore
	}
}

func (d derivedMode) settleRanking() problems {
	m := d.mode
	natural := naturalRanking(&m.Rules)
	var needs string
	switch goal := m.Rules.Goal.Kind; {
	case m.Ranking == natural:
	case m.Ranking == ledger.ByPlace:
		needs = "a battle, which is a versus mode with wells"
	case m.Ranking == ledger.ByStage && natural == ledger.ByPlace:
		needs = "a ladder, which is a versus mode with wells = 0"
	case m.Rules.Versus != nil:
		needs = "a mode for one player"
	case m.Ranking == ledger.ByStage:
		needs = "a versus mode"
	case m.Ranking == ledger.ByGrade && m.Rules.System != engine.Master:
		needs = "Master rules"
	case m.Ranking == ledger.ByTime && !goal.Races():
		needs = "a goal of lines or a level, or of garbage rows"
	}
	if needs != "" && d.sets("ranking") {
		return refuse(d.blame("ranking"), fmt.Sprintf("ranking by %v needs %s", m.Ranking, needs),
			fmt.Sprintf("use %q", natural))
	}
	if needs != "" {
		m.Ranking = natural
	}
	return nil
}
