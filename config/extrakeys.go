package config

import (
	"fmt"
	"slices"
	"strconv"

	"bitfall/arcade/engine"
	"bitfall/config/lenient"
)

// extraKeys are those that most modes leave off.
func extraKeys(r *engine.Rules) []key {
	return slices.Concat([]key{
		{"delays", delaySteps(&r.Delays),
			"The delays in frames, from each level listed on. They replace the mode's single values."},
		{"overtime_seconds", scaled(&r.Overtime, engine.TicksPerSecond, 0, 24*hourSeconds),
			"After this long, the speed and the delays are those of level 999. 0 turns that off."},
		{"hints", toggle(&r.Hints), "Suggests a place for each piece, more faintly as the player improves."},
		{"sonic_drop", toggle(&r.SonicDrop), "Drop brings a piece to rest without locking it. It replaces `hard_drop`."},
		{"dig_rows", whole(&r.DigRows, 0, engine.MaxHeight-engine.DigHeadroom),
			"With a goal of garbage rows, how many show at a time. 0 means ten, or as many as leave four rows free."},
		{"rising_garbage", whole(&r.RisingPieces, 0, engine.MaxRisingPieces),
			"A row rises after this many pieces that clear nothing, and one fewer for each 100 levels. 0 turns that off."},
		{"rising_rows", choice(&r.RisingRows, "kind of rising rows", "pattern", "messy"),
			"Rising rows repeat a fixed pattern of 24, or each has a random hole."},
		{"stack", stack(&r.Stack), "Settled cells stay in sight, fade after 5 seconds, or vanish at once."},
		{"barriers", barriers(&r.Barriers), "A game that reaches one of these levels later than its time ends there."},
		{"roll_frames", whole(&r.RollTicks, 0, engine.MaxRollTicks),
			"How long play goes on under the credits once the goal is reached. 0 turns that off."},
		{"roll_stack", stack(&r.RollStack), "The `stack` in the credit roll. If it differs, the well is emptied first."},
		{"lock_protection", toggle(&r.LockProtection),
			"Master rules: after a lock, Down must be let go before it locks again."},
		{"lock_protection_level", level(&r.LockProtectionLevel), "The level from which `lock_protection` applies."},
		{"quick_charge", toggle(&r.QuickCharge),
			"Master rules: a held direction charges for all but 3 frames of the entry delay, not all but 5."},
		{"scoring", choice(&r.Scoring, "scoring", "plain", "speed"),
			"Master rules: speed also pays for sonic drops and quick locks."},
		{"grading", choice(&r.Grading, "grading", "score", "points", "level"),
			"Master rules: grades come from the score, from hidden points that decay, or from levels 500 and 999."},
	}, medalKeys(r))
}

func stack(target *engine.Stack) field {
	return choice(target, "kind of stack", "visible", "fading", "invisible")
}

// medalKeys work on a copy of the mode's medals, which its base may share.
func medalKeys(r *engine.Rules) []key {
	on, medals := r.Medals != nil, engine.Medals{Fours: [...]int{10, 20, 35}, SectionTicks: 55 * engine.TicksPerSecond}
	if on {
		medals = *r.Medals
	}
	kept := func(f field) field {
		read := f.read
		f.read = func(n *lenient.Node) problems {
			bad := read(n)
			r.Medals = nil
			if on {
				r.Medals = &medals
			}
			return bad
		}
		return f
	}
	return []key{
		{"medals", kept(toggle(&on)), "Master rules: whether the six medals are awarded."},
		{"medal_fours", kept(row(medals.Fours[:], 1, 1000)), "Four-line clears for the bronze, silver and gold SK medal."},
		{"medal_section_seconds", kept(scaled(&medals.SectionTicks, engine.TicksPerSecond, 1, hourSeconds)),
			"100 levels in less than this win the gold ST medal. Silver is within 5 seconds, and bronze within 10."},
	}
}

// levelTable is a list of rows, each a level and then the numbers that cells binds, in rising order of level.
func levelTable[Row any](target *[]Row, form string, most int, cells func(*Row) (level *int, all []field)) field {
	allowed := fmt.Sprintf("a list of up to %d rows of %s, with levels rising", most, form)
	read := func(n *lenient.Node) ([]Row, problems) {
		rows := n.Elements()
		if n.Kind == lenient.List && len(rows) > 0 && rows[0].Kind == lenient.Scalar {
			rows = []*lenient.Node{n} // one row, without the outer brackets
		}
		if len(rows) > most {
			return nil, refuse(n, fmt.Sprintf("the list has %d rows", len(rows)), "use "+allowed)
		}
		previous := -1
		return each(rows, func(row *lenient.Node) (value Row, bad problems) {
			level, fields := cells(&value)
			if row.Kind != lenient.List || len(row.Items) != len(fields) {
				return value, refuse(row, fmt.Sprintf("a row is not %d numbers", len(fields)), "use "+allowed)
			}
			for i, f := range fields {
				bad = append(bad, f.read(row.Items[i])...)
			}
			if bad == nil {
				bad, previous = checkOrder(row, previous, *level), *level
			}
			return value, bad
		})
	}
	_, fields := cells(new(Row))
	return field{
		read: store(target, read),
		literal: func() string {
			return listLiteral(*target, func(value Row) string {
				_, fields := cells(&value)
				return listLiteral(fields, func(f field) string { return f.literal() })
			})
		},
		allowed: allowed,
		shape: schema{Type: "array", MaxItems: most, Items: &schema{
			Type: "array", MinItems: len(fields), MaxItems: len(fields), Items: &schema{Type: "number", Minimum: new(0)},
		}},
	}
}

func delaySteps(target *[]engine.Delays) field {
	const form = "[level, entry, entry after a clear, clear, DAS, lock]"
	return levelTable(target, form, engine.MaxDelaySteps, func(d *engine.Delays) (*int, []field) {
		return &d.Level, []field{
			level(&d.Level), frames(&d.Entry), frames(&d.EntryAfterClear), frames(&d.Clear),
			whole(&d.DAS, 1, engine.MaxDelay), frames(&d.Lock),
		}
	})
}

func barriers(target *[]engine.Barrier) field {
	return levelTable(target, "[level, seconds]", engine.MaxBarriers, func(b *engine.Barrier) (*int, []field) {
		return &b.Level, []field{
			whole(&b.Level, 1, engine.MaxLevel), scaled(&b.Ticks, engine.TicksPerSecond, 1, 24*hourSeconds),
		}
	})
}

// An extra is a key that only some modes can use.
type extra struct {
	key string
	// on says that the mode has it, and lacks what the mode would need for that, if anything.
	on    bool
	lacks string
	// off takes it away.
	off func()
}

func unless(met bool, need string) string {
	if met {
		return ""
	}
	return need
}

// settleExtras refuses what the mode sets and cannot use, and drops what it inherited and cannot use.
func (d derivedMode) settleExtras() (bad problems) {
	r, base := &d.mode.Rules, &d.base.Rules
	master, solo := unless(r.System == engine.Master, "Master rules"), unless(r.Versus == nil, "a mode for one player")
	// A roll belongs to its goal, and a short game does not want a minute more.
	if !d.sets("roll_frames") && (r.Goal != base.Goal || r.System != base.System) {
		r.RollTicks = 0
	}
	for _, e := range []extra{
		{"sonic_drop", r.SonicDrop, unless(!r.HardDrop || !d.sets("hard_drop") && d.sets("sonic_drop"), "hard_drop = false"),
			func() { r.SonicDrop = false }},
		{"dig_rows", r.DigRows > 0, unless(r.Goal.Kind == engine.GoalDig, `a goal such as "18 garbage rows"`),
			func() { r.DigRows = 0 }},
		{"dig_rows", r.DigRows > r.Height-engine.DigHeadroom, "a height of " + strconv.Itoa(r.DigRows+engine.DigHeadroom),
			func() { r.DigRows = 0 }},
		{"barriers", len(r.Barriers) > 0, solo, func() { r.Barriers = nil }},
		{"roll_frames", r.RollTicks > 0, solo, func() { r.RollTicks = 0 }},
		{"roll_frames", r.RollTicks > 0, unless(r.Goal.Kind != engine.Endless, "a goal"), func() { r.RollTicks = 0 }},
		{"lock_protection", r.LockProtection, master, func() { r.LockProtection = false }},
		{"quick_charge", r.QuickCharge, master, func() { r.QuickCharge = false }},
		{"scoring", r.Scoring != engine.ScorePlain, master, func() { r.Scoring = engine.ScorePlain }},
		{"grading", r.Grading != engine.GradeByScore, master, func() { r.Grading = engine.GradeByScore }},
		{"medals", r.Medals != nil, master, func() { r.Medals = nil }},
	} {
		switch {
		case !e.on || e.lacks == "":
		case d.sets(e.key):
			bad = append(bad, refuse(d.blame(e.key), "this needs "+e.lacks, "change that, or remove this key")...)
		default:
			e.off()
		}
	}
	r.HardDrop = r.HardDrop && !r.SonicDrop
	if !d.sets("roll_stack") && d.sets("stack") && base.RollStack == base.Stack {
		r.RollStack = r.Stack
	}
	d.settleDelays()
	return bad
}

// settleDelays lets a single delay that the mode sets hold at every level of an inherited table.
func (d derivedMode) settleDelays() {
	r := &d.mode.Rules
	if d.sets("delays") {
		return
	}
	r.Delays = slices.Clone(r.Delays)
	for i := range r.Delays {
		step := &r.Delays[i]
		if d.sets("entry_delay_frames") {
			step.Entry, step.EntryAfterClear = r.EntryDelay, r.EntryDelay
		}
		if d.sets("clear_delay_frames") {
			step.Clear = r.ClearDelay
		}
		if d.sets("das_frames") {
			step.DAS = r.DAS
		}
		if d.sets("lock_delay_frames") {
			step.Lock = r.LockDelay
		}
	}
}
