package model

// Range is the values that a number in the settings may take: from Low to High, in multiples of Step.
type Range struct{ Low, High, Step int }

// Ranges holds the Range of each number that both the config file and the operator menu can set.
type Ranges struct {
	CoinsPerCredit, Rotation, Overscan, Volume Range
	// Bonus is for both the coins and the credits of a bonus price.
	SlotValue, MaxCredits, CoinValue, Bonus, ModeCredits Range
	// MeterPulse is in milliseconds.
	MeterPulse Range
}

// SettingRanges returns the ranges.
func SettingRanges() Ranges {
	return Ranges{
		CoinsPerCredit: Range{1, MaxCoinsPerCredit, 1},
		SlotValue:      Range{1, 100, 1},
		MaxCredits:     Range{1, 999, 1},
		CoinValue:      Range{0, 10_000_000, 1},
		Bonus:          Range{1, 500, 1},
		ModeCredits:    Range{1, 9, 1},
		MeterPulse:     Range{20, 250, 10},
		Rotation:       Range{0, 270, 90},
		Overscan:       Range{0, MaxOverscan, 1},
		Volume:         Range{0, MaxVolume, 1},
	}
}
