package ledger

// A Counter is a kind of thing the books count. Its value is its stored name.
type Counter string

const (
	// The balance: what is on the machine now.
	creditsHeld Counter = "credits_held"
	unitsHeld   Counter = "units_held"
	// unitsInRun have become credits already, and count towards a Deal.
	unitsInRun Counter = "units_in_run"
	// creditsStaked have been spent already, on a game that may yet be called off.
	creditsStaked Counter = "credits_staked"

	coinsBySlot Counter = "coins_by_slot"
	coinsByDay  Counter = "coins_by_day"
	coinsByHour Counter = "coins_by_hour"

	// Money is in a currency's smallest unit. A day's subject is its date and the currency.
	moneyByCurrency Counter = "money_by_currency"
	moneyByDay      Counter = "money_by_day"
	coinsValued     Counter = "coins_valued"

	// Running totals of the collections, as a check on them.
	coinsCollected Counter = "coins_collected"
	moneyCollected Counter = "money_collected"

	unitsBySlot    Counter = "units_by_slot"
	unitsConverted Counter = "units_converted"
	unitsCleared   Counter = "units_cleared"

	creditsBought   Counter = "credits_bought"
	creditsService  Counter = "credits_service"
	creditsRefunded Counter = "credits_refunded"
	creditsSpent    Counter = "credits_spent"
	creditsCleared  Counter = "credits_cleared"

	continuesUsed Counter = "continues"
	gamesCrashed  Counter = "crashes"
	ticksPowered  Counter = "ticks_powered"

	// A loss's subject is its kind and date. It is pending while it has been found more often than seen.
	lossesFound Counter = "losses_found"
	lossesSeen  Counter = "losses_seen"

	gamesByMode    Counter = "games_by_mode"
	paidByMode     Counter = "paid_by_mode"
	playersByMode  Counter = "players_by_mode"
	finishedByMode Counter = "finished_by_mode"
	ticksByMode    Counter = "ticks_by_mode"
	// A table's subject is its mode and the fingerprint of its rules.
	finishedByTable Counter = "finished_by_table"
	ticksByTable    Counter = "ticks_by_table"
	gamesByDay      Counter = "games_by_day"
	gamesByHour     Counter = "games_by_hour"
)

// An Account is one line of the books.
type Account struct {
	Counter Counter
	Subject string // the slot, mode, date or hour, where the counter has one
}

// A Total is an account's sum since the period was cleared, and ever.
type Total struct{ Period, Lifetime int64 }

// A Count is an amount to add to both sums of an account.
type Count struct {
	Account Account
	Amount  int64
}

func count[N int | int64](counter Counter, subject string, amount N) Count {
	return Count{Account{counter, subject}, int64(amount)}
}
