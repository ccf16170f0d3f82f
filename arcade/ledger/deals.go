package ledger

// MaxDeals is how many bonus prices there can be.
const MaxDeals = 3

// A Deal is a bonus price: so many credits for so many units, put in with no game paid for between them.
// The zero Deal is none.
type Deal struct{ Credits, Units int }

// CreditsFor is the most credits that so many units buy, put in together.
func (p Pricing) CreditsFor(units int) int { return p.normal().best(units)[units] }

// best lists the most credits that each number of units buys, from 0 to limit.
func (p Pricing) best(limit int) []int {
	best := make([]int, limit+1)
	for units := range best {
		best[units] = units / p.UnitsPerCredit
		for _, deal := range p.Deals {
			if deal.Units > 0 && deal.Units <= units {
				best[units] = max(best[units], best[units-deal.Units]+deal.Credits)
			}
		}
	}
	return best
}

// A purchase is units made into credits.
type purchase struct {
	credits, cost int
	// run is the units, now credits, that count towards the next deal.
	run int
}

// buy spends units while there is room for a credit. A deal is never split, so its bonus may overfill the room.
func (p Pricing) buy(units, room, run int) purchase {
	longest := 0
	for _, deal := range p.Deals {
		longest = max(longest, deal.Units)
	}
	if longest == 0 {
		credits := max(min(units/p.UnitsPerCredit, room), 0)
		return purchase{credits: credits, cost: credits * p.UnitsPerCredit}
	}
	best, bought := p.best(longest+p.UnitsPerCredit), purchase{run: run}
	for {
		if bought.run >= longest || bought.run < 0 {
			bought.run = 0
		}
		step := 1
		for best[bought.run+step] == best[bought.run] {
			step++
		}
		if bought.credits >= room || bought.cost+step > units {
			return bought
		}
		bought.credits += best[bought.run+step] - best[bought.run]
		bought.cost, bought.run = bought.cost+step, bought.run+step
	}
}
