package store

import (
	"database/sql"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"bitfall/arcade/ledger"
)

const scoreColumns = `t.mode, t.rules, t.ranking, g.id, g.at, g.day, g.name, g.players, g.score, g.lines,
	g.level, g.ticks, g.grade, g.grade_name, g.grade_ticks, g.stage, g.completed, g.continues`

// bestOfEachName steps through the index from name to name, and so does not read every game.
const bestOfEachName = `WITH RECURSIVE names (table_id, name) AS (
		SELECT id, '' FROM score_tables WHERE NOT cleared
		UNION ALL
		SELECT table_id, (SELECT min(name) FROM games
			WHERE listed AND name != '' AND table_id = names.table_id AND name > names.name)
		FROM names WHERE name IS NOT NULL)
	SELECT (SELECT id FROM games INDEXED BY best_of_name
		WHERE listed AND name != '' AND table_id = names.table_id AND name = names.name
		ORDER BY key1, key2, key3, id LIMIT 1)
	FROM names WHERE name != ''`

// bestOfEachNameInVersion1 does without that index.
const bestOfEachNameInVersion1 = `SELECT id FROM (
		SELECT id, row_number() OVER (PARTITION BY table_id, name ORDER BY key1, key2, key3, id) AS place
		FROM games WHERE listed AND name != '')
	WHERE place = 1`

// readScores reads the head of each table in each window, and the games that may be a name's best there.
func (c *contents) readScores(tx *sql.Tx) error {
	best := func(index, filter string) string {
		return fmt.Sprintf(`SELECT id FROM (SELECT id FROM games INDEXED BY %s WHERE listed AND table_id = t.id %s
			ORDER BY key1, key2, key3, id LIMIT %d)`, index, filter, ledger.Depth)
	}
	ids := []string{best("best_ever", "")}
	for _, day := range c.Days {
		for _, window := range []ledger.Window{ledger.ThisDay, ledger.ThisWeek, ledger.ThisMonth} {
			days := onDays(window.Days(day))
			if query := best("best_of_day", days); !slices.Contains(ids, query) {
				named := "SELECT id FROM games INDEXED BY best_of_day WHERE listed AND table_id = t.id AND name != '' "
				ids = append(ids, query, named+days)
			}
		}
	}
	heads, err := queryScores(tx, "FROM score_tables t CROSS JOIN games g ON g.id IN ("+
		strings.Join(ids, " UNION ALL ")+") WHERE NOT t.cleared")
	if err != nil {
		return err
	}
	names := bestOfEachName
	if c.version < 2 {
		names = bestOfEachNameInVersion1
	}
	bests, err := queryScores(tx,
		"FROM games g CROSS JOIN score_tables t ON t.id = g.table_id WHERE NOT t.cleared AND g.id IN ("+names+")")
	c.Scores = slices.Concat(heads, bests)
	return err
}

// onDays lists the days, since the index can be searched for each but not for a range.
func onDays(first, last ledger.Day) string {
	var days []string
	for day := first; day <= last; day++ {
		days = append(days, strconv.Itoa(int(day)))
	}
	return "AND day IN (" + strings.Join(days, ",") + ")"
}

func queryScores(tx *sql.Tx, from string) (scores []ledger.Score, err error) {
	err = eachRow(tx, "SELECT "+scoreColumns+" "+from, func(row *sql.Rows) error {
		var s ledger.Score
		var ranking []byte
		var at int64
		err := row.Scan(&s.Table.Mode, &s.Table.Rules, &ranking, (*int64)(&s.ID), &at, &s.Day, &s.Name, &s.Players,
			&s.Points, &s.Lines, &s.Level, &s.Ticks, &s.Grade, &s.GradeName, &s.GradeTicks, &s.Stage,
			&s.Completed, &s.Continues)
		if err != nil {
			return err
		}
		s.At = time.Unix(at, 0)
		err = s.Table.Ranking.UnmarshalText(ranking)
		scores = append(scores, s)
		return err
	})
	return scores, err
}
