package gamepage

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/rivals"
	"bitfall/arcade/internal/runner"
	"bitfall/arcade/internal/wells"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/replay"
	"bitfall/arcade/text"
)

const (
	// reelTicks is how much of a replay one request gets.
	reelTicks = 10 * engine.TicksPerSecond
	// keptReplays stand where they were left, so that the next reel need not play from the start.
	keptReplays = 4
	// queueTime is how long a request waits for its turn, before it is told that the hub is busy.
	queueTime = 5 * time.Second
)

// projector runs replays through the engine, for one request at a time, so that guests cannot take every core.
type projector struct {
	games *games.Games
	// turn has room for one, who may use kept.
	turn chan struct{}
	kept []*showing
}

// showing is a replay part way through.
type showing struct {
	// shownName hides a name that is blocked.
	shownName func(string) string
	version   version
	recorded  *replay.Replay
	playback  *replay.Playback
}

// version tells apart the records of one game, which a continue replaces.
type version struct {
	id           wire.GameID
	ticks, score int
}

func versionOf(g games.Game) version { return version{g.ID, g.Ticks, g.Score} }

func newProjector(g *games.Games) *projector {
	return &projector{games: g, turn: make(chan struct{}, 1)}
}

func (p *projector) inTurn(ctx context.Context, work func() error) error {
	select {
	case p.turn <- struct{}{}:
		defer func() { <-p.turn }()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(queueTime):
		return site.Busy()
	}
}

func load(ctx context.Context, from *games.Games, id wire.GameID) (*replay.Replay, error) {
	file, err := from.Replay(ctx, id)
	if err != nil {
		return nil, err
	}
	return replay.Decode(bytes.NewReader(file))
}

// advance plays up to a tick, or to the end.
func advance(ctx context.Context, playback *replay.Playback, to int) error {
	for playback.Position() < to && playback.Step() {
		if playback.Position()%reelTicks == 0 && ctx.Err() != nil {
			break
		}
	}
	return ctx.Err()
}

// cue gives a game's replay at a tick. It needs the turn.
func (p *projector) cue(ctx context.Context, g games.Game, tick int) (*showing, error) {
	s := &showing{version: versionOf(g), shownName: p.games.ShownName}
	if i := slices.IndexFunc(p.kept, func(kept *showing) bool { return kept.version == s.version }); i >= 0 {
		s = p.kept[i]
		p.kept = slices.Delete(p.kept, i, i+1)
	}
	if s.recorded == nil {
		var err error
		if s.recorded, err = load(ctx, p.games, g.ID); err != nil {
			return nil, err
		}
	}
	if s.playback == nil || s.playback.Position() > tick {
		s.playback = s.recorded.Play()
	}
	p.kept = append(p.kept[max(len(p.kept)+1-keptReplays, 0):], s)
	return s, advance(ctx, s.playback, tick)
}

// reel is ten seconds of a replay: every well at its first tick, and then each change to one.
type reel struct {
	// Length is the whole replay's, in ticks.
	Length  int     `json:"length"`
	Ranking string  `json:"ranking"`
	Frames  []frame `json:"frames"`
}

type frame struct {
	Tick int         `json:"tick"`
	Side engine.Side `json:"side"`
	Well wire.Well   `json:"well"`
}

// film plays one reel on from where the replay stands.
func (s *showing) film(l *text.Language, g games.Game) reel {
	r, match := reel{Length: s.playback.Length(), Ranking: g.Ranking.String()}, s.playback.Match()
	var shown [engine.MaxSides]wire.Well
	for range reelTicks {
		tick := s.playback.Position()
		for side := range match.Sides() {
			var well wire.Well
			wells.Take(&well, match, side)
			well.Name, well.Seat = s.playerOf(l, g, side)
			if !well.LooksLike(&shown[side]) || tick == r.Length {
				shown[side], r.Frames = well, append(r.Frames, frame{tick, side, well})
			}
		}
		if !s.playback.Step() {
			break
		}
	}
	return r
}

func (s *showing) playerOf(l *text.Language, g games.Game, side engine.Side) (name string, seat int) {
	seating := runner.SeatingOf(s.recorded)
	if int(side) == g.Side {
		return g.Name, g.Side + 1
	}
	guests := &s.recorded.Info.Guests
	if rival, isCPU := rivals.Among(s.playback.Match(), seating.Players(), guests, side); isCPU {
		return l.Say(rival.Name()), 0
	} else if guests[side] != "" {
		return s.shownName(guests[side]), 0
	}
	return l.Say(model.Seat(side).Name()), int(side) + 1
}

func (p *pages) serveFrames(v *site.Visit) error {
	found, err := p.findPlayable(v)
	if err != nil {
		return err
	}
	number, err := strconv.ParseUint(v.R.URL.Query().Get("reel"), 10, 20)
	if err != nil {
		return site.Refuse(http.StatusBadRequest, "web.error.bad_form")
	}
	var body bytes.Buffer
	zipped := strings.Contains(v.R.Header.Get("Accept-Encoding"), "gzip")
	err = p.projector.inTurn(v.Context(), func() error {
		s, err := p.projector.cue(v.Context(), found, int(number)*reelTicks)
		if err != nil {
			return err
		} else if s.playback.Position() < int(number)*reelTicks {
			return site.NotFound()
		}
		return encode(&body, s.film(v.Language, found), zipped)
	})
	if err != nil {
		return err
	}
	if zipped {
		v.W.Header().Set("Content-Encoding", "gzip")
	}
	v.W.Header().Set("Content-Type", "application/json")
	_, _ = body.WriteTo(v.W) // fails only if the visitor has left
	return nil
}

func encode(to *bytes.Buffer, r reel, zipped bool) error {
	if !zipped {
		return json.NewEncoder(to).Encode(r)
	}
	zipper := gzip.NewWriter(to)
	if err := json.NewEncoder(zipper).Encode(r); err != nil {
		return err
	}
	return zipper.Close()
}
