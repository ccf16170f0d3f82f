package tournaments

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/intake"
	"bitfall/arcade/internal/spreadsheet"
	"bitfall/arcade/internal/wire"
)

// Files are the results by the name of each file.
func (e Export) Files() map[string][]byte {
	results, _ := json.MarshalIndent(e, "", "  ") // plain data never fails
	n, blank := strconv.Itoa, func(n int) string { return strings.TrimLeft(strconv.Itoa(n), "0") }
	standings := [][]string{{"place", "name", "seed", "won", "lost", "dropped"}}
	for _, s := range e.Standings {
		standings = append(standings,
			[]string{blank(s.Place), s.Name, blank(s.Seed), n(s.Won), n(s.Lost), strconv.FormatBool(s.Dropped)})
	}
	matches := [][]string{{"match", "round", "left", "right", "left_wins", "right_wins", "winner", "decided"}}
	for _, m := range e.Matches {
		matches = append(matches,
			[]string{n(int(m.Number)), m.Round, m.Players[0], m.Players[1], n(m.Wins[0]), n(m.Wins[1]), m.Winner, m.Decided})
	}
	games := [][]string{{
		"match", "round", "game", "player", "result", "score", "lines", "level", "seconds", "completed", "grade", "id",
		"replay",
	}}
	for _, g := range e.Games {
		seconds := strconv.FormatFloat(float64(g.Ticks)/engine.TicksPerSecond, 'f', 3, 64)
		games = append(games, []string{
			blank(int(g.Match)), g.Round, n(g.Number), g.Player, g.Result, n(g.Score), n(g.Lines), n(g.Level), seconds,
			strconv.FormatBool(g.Completed), g.Grade, string(g.ID), g.Replay,
		})
	}
	return map[string][]byte{
		"results.json": append(results, '\n'), "standings.csv": spreadsheet.File(standings),
		"matches.csv": spreadsheet.File(matches), "games.csv": spreadsheet.File(games),
	}
}

// WriteArchive writes the Files and every replay as a zip. Replays that the hub lacks are listed in missing.txt.
func (e Export) WriteArchive(w io.Writer, replay func(wire.GameID) ([]byte, error)) error {
	archive := zip.NewWriter(w)
	add := func(name string, content []byte) error {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: e.Opened})
		if err == nil {
			_, err = file.Write(content)
		}
		return err
	}
	files, seen := e.Files(), map[string]bool{}
	for _, game := range e.Games {
		if seen[game.Replay] {
			continue
		}
		seen[game.Replay] = true
		content, err := replay(game.ID)
		if errors.Is(err, intake.ErrNoReplay) {
			files["missing.txt"] = append(files["missing.txt"], game.Replay+"\n"...)
			continue
		} else if err != nil {
			return err
		}
		if err := add(game.Replay, content); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := add(name, files[name]); err != nil {
			return err
		}
	}
	return archive.Close()
}
