package arcade

import (
	"fmt"
	"strings"

	"bitfall/arcade/ledger"
)

// mainPage also shows, at a glance, what an operator most often comes to check.
func mainPage() *menuPage {
	period := &openBooks{span: ledger.Period}
	return &menuPage{title: "OPERATOR", entries: func(c *Cabinet) []entry {
		s := c.settings
		price := "FREE PLAY"
		if !s.Coins.FreePlay {
			price = counted(s.Coins.CoinsPerCredit, "COIN")
		}
		entries := []entry{
			link(c, "PRICE", "Free play, coins per credit and continues.", pricePage).showing(price),
			link(c, "MODES", "Which modes are on offer, and how fast each one falls.", modesPage).
				showing(fmt.Sprintf("%d OF %d", len(s.Cabinet.Modes), len(s.Modes))),
			link(c, "SOUND", "Volumes, and sound in attract.", soundPage).showing(fmt.Sprintf("%d%%", s.Audio.Volume)),
			link(c, "PICTURE", "Theme, rotation and overscan.", picturePage).showing(strings.ToUpper(s.Display.Theme.Name)),
			link(c, "CONTROLS", "Set up, test or swap the players' controls.", controlsPage),
			link(c, "TESTS", "Inputs, sounds, test patterns and frame timing.", testsPage),
			link(c, "BOOKS", "Coins, games and time, for this period and for life.", booksPage).
				showing(counted(period.read(c).Coins, "COIN") + " THIS PERIOD"),
			link(c, "CLEAR", "Scores, this period's books, or credits. Each asks first.", clearPage),
		}
		if s.Cabinet.AllowExit {
			entries = append(entries, action("EXIT PROGRAM", "", func(*operator) { c.RequestExit() }))
		}
		return entries
	}}
}
