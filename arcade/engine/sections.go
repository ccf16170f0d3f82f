package engine

// maxSections is the hundreds of levels up to MaxLevel.
const maxSections = 10

// Section is how a hundred levels went under Master rules. The clear that ends it belongs to it.
type Section struct{ Ticks, Fours int }

// sections is the record of a game's sections.
type sections struct {
	done  [maxSections]Section
	count int
	// before is the totals when the present one began.
	before Section
}

// Sections are those finished, in the order played. The slice is valid until the next Step.
func (g *Game) Sections() []Section { return g.sections.done[:g.sections.count] }

// endSection records the present section.
func (g *Game) endSection() {
	s, now := &g.sections, Section{g.stats.Ticks, g.stats.Clears[3]}
	ended := Section{now.Ticks - s.before.Ticks, now.Fours - s.before.Fours}
	if whole := s.count > 0 || g.startLevel%masterSection == 0; whole {
		g.judgeSection(ended)
	}
	s.before = now
	if s.count < maxSections {
		s.done[s.count] = ended
		s.count++
	}
}
