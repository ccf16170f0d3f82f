package bracket

import (
	"math/bits"
	"slices"

	"bitfall/arcade/internal/contest"
)

// A Source is where one side of a match comes from: a seed, or an earlier match. The zero Source is nobody.
type Source struct {
	Seed  int
	Match MatchID
	// Loser says that it is that match's loser.
	Loser bool
}

// layOut makes the matches for so many seeds, in the order of play. A bye is no match: its player's Source goes
// straight to the next round.
func layOut(players int, double bool) []Match {
	rounds := max(bits.Len(uint(players-1)), 1)
	var l layout
	var upper, lower []Source
	for _, seed := range seedOrder(rounds) {
		if seed > players {
			seed = 0
		}
		upper = append(upper, Source{Seed: seed})
	}
	for round := 1; round <= rounds; round++ {
		var beaten []Source
		upper, beaten = l.play(upperRound(round, rounds, double), upper)
		switch {
		case !double:
		case round == 1:
			lower = beaten
		default:
			lower, _ = l.play(contest.Round{Stage: contest.Losers}, lower)
			stage := contest.Losers
			if round == rounds {
				stage = contest.LosersFinal
			}
			lower, _ = l.play(contest.Round{Stage: stage}, dropIn(beaten, lower, round))
		}
	}
	if double {
		won, lost := l.play(contest.Round{Stage: contest.GrandFinal}, []Source{upper[0], lower[0]})
		// The winner of the first keeps the right seat, where the losers' side sits.
		l.play(contest.Round{Stage: contest.Reset}, []Source{lost[0], won[0]})
	}
	return l.matches
}

// seedOrder is the first round from top to bottom. The best two can meet only in the final, the best four only in
// the semifinals, and so on. The best seeds face the worst, and so get the byes.
func seedOrder(rounds int) []int {
	order := []int{1}
	for range rounds {
		var next []int
		for _, seed := range order {
			next = append(next, seed, 2*len(order)+1-seed)
		}
		order = next
	}
	return order
}

func upperRound(round, rounds int, double bool) contest.Round {
	switch {
	case double && round == rounds:
		return contest.Round{Stage: contest.WinnersFinal}
	case double:
		return contest.Round{Stage: contest.Winners, Number: round}
	case round == rounds:
		return contest.Round{Stage: contest.Final}
	case round == rounds-1:
		return contest.Round{Stage: contest.Semifinal}
	default:
		return contest.Round{Stage: contest.Rounds, Number: round}
	}
}

// dropIn pairs the losers of a round with those who are left on the losers' side. It crosses them over, in another
// way in each round, so that two who have met do not soon meet again.
func dropIn(beaten, lower []Source, round int) (pairs []Source) {
	if round%4 == 2 || round%4 == 3 {
		slices.Reverse(beaten)
	}
	if half := len(beaten) / 2; round%4 == 3 || round%4 == 0 {
		beaten = slices.Concat(beaten[half:], beaten[:half])
	}
	for i := range beaten {
		pairs = append(pairs, beaten[i], lower[i])
	}
	return pairs
}

type layout struct {
	matches []Match
	// losersRounds counts those that have any match.
	losersRounds int
}

// play adds a round in which neighbors meet.
func (l *layout) play(round contest.Round, sides []Source) (winners, losers []Source) {
	if round.Stage == contest.Losers {
		round.Number = l.losersRounds + 1
	}
	for row := range len(sides) / 2 {
		switch a, b := sides[2*row], sides[2*row+1]; {
		case a == Source{}:
			winners, losers = append(winners, b), append(losers, a)
		case b == Source{}:
			winners, losers = append(winners, a), append(losers, b)
		default:
			id := MatchID(len(l.matches) + 1)
			l.matches = append(l.matches, Match{ID: id, Round: round, Row: row, Rows: len(sides) / 2, From: [2]Source{a, b}})
			winners, losers = append(winners, Source{Match: id}), append(losers, Source{Match: id, Loser: true})
			if round.Stage == contest.Losers {
				l.losersRounds = round.Number
			}
		}
	}
	return winners, losers
}
