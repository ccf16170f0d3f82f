package live

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"net/http"
	"strings"

	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/wells"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/text"
)

// MaxCabinets is how many one page may watch.
const MaxCabinets = 8

// watcher is one page. It holds only the newest report of each cabinet, so a slow page skips pictures and holds up
// nobody; one that takes nothing at all is dropped by its stream. The feed's mutex guards it.
type watcher struct {
	unsent map[wire.CabinetID]*report
	ready  chan struct{}
}

func (w *watcher) offer(id wire.CabinetID, r *report) {
	w.unsent[id] = r
	select {
	case w.ready <- struct{}{}:
	default:
	}
}

func eventOf(id wire.CabinetID, live wire.Live) []byte {
	event, _ := json.Marshal(struct { // plain data cannot fail
		Cabinet wire.CabinetID `json:"cabinet"`
		wire.Live
	}{id, live})
	return event
}

func (f *Feed) serve(v *site.Visit) error {
	var ids []wire.CabinetID
	for word := range strings.FieldsSeq(v.R.URL.Query().Get("cabinets")) {
		// An ID becomes part of a subject.
		if key, err := hex.DecodeString(word); err != nil || len(key) != 16 || len(ids) == MaxCabinets {
			return site.Refuse(http.StatusBadRequest, "live.bad_cabinets", text.Number("limit", MaxCabinets))
		}
		ids = append(ids, wire.CabinetID(word))
	}
	return v.Events(func(ctx context.Context, stream *site.Stream) {
		stream.Send("words", []byte(Words(v.Language)))
		w := f.watch(ids)
		defer f.leave(w, ids)
		for {
			select {
			case <-ctx.Done():
				return
			case <-w.ready:
				for _, r := range f.takeUnsent(w) {
					stream.Send("live", r.event())
				}
			}
		}
	})
}

func (f *Feed) watch(ids []wire.CabinetID) *watcher {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	w := &watcher{unsent: map[wire.CabinetID]*report{}, ready: make(chan struct{}, 1)}
	for _, id := range ids {
		if f.watchers[id] == nil {
			f.watchers[id] = map[*watcher]bool{}
			f.house.Gate.Tell(id, wire.Watch{Closely: true})
		}
		f.watchers[id][w] = true
		if r := f.latest[id]; r != nil {
			w.offer(id, r)
		} else {
			w.offer(id, &report{event: func() []byte { return eventOf(id, wire.Live{}) }})
		}
	}
	return w
}

func (f *Feed) leave(w *watcher, ids []wire.CabinetID) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for _, id := range ids {
		if delete(f.watchers[id], w); len(f.watchers[id]) == 0 {
			delete(f.watchers, id)
		}
	}
}

func (f *Feed) takeUnsent(w *watcher) map[wire.CabinetID]*report {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	unsent := w.unsent
	w.unsent = map[wire.CabinetID]*report{}
	return unsent
}

// Words is the JSON of what the script writes on a well.
func Words(l *text.Language) string {
	words := map[string]string{string(wells.Paused): l.Say("pause.title")}
	for kind := model.NoBanner + 1; kind < model.BannerKinds; kind++ {
		words[string(wells.BannerOf(kind))] = kind.In(l)
	}
	for key, id := range map[string]text.ID{
		"score": "gauge.score", "level": "gauge.level", "lines": "gauge.lines", "time": "gauge.time",
		"grade": "gauge.grade", "wins": "gauge.wins", "sent": "gauge.sent", "to-go": "gauge.to_go",
		"next": "queue.next", "hold": "queue.hold", "well": "live.well", "leads": "live.leads", "tied": "live.tied",
	} {
		words[key] = l.Say(id)
	}
	encoded, _ := json.Marshal(words) // strings cannot fail
	return string(encoded)
}
