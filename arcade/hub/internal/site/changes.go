package site

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"time"

	"bitfall/arcade/hub/internal/view"
)

// A Topic is something that pages show and that changes. In a template,
//
//	<section id="queue" data-refresh="tournament view">
//
// has the script fetch the page again whenever one of those topics changes, and replace that element's content.
// A topic is one word. Anyone may learn when it changes.
type Topic string

// AnyFact changes with the hub's database, at most once a second.
const AnyFact Topic = "view"

const (
	maxTopics = 8
	// changeInterval is the least time between two refreshes of a page.
	changeInterval = 200 * time.Millisecond
)

// changes has the pages that wait for each topic.
type changes struct {
	mutex   sync.Mutex
	waiting map[Topic]map[chan struct{}]bool
}

// Changed refreshes this hub's pages that show a topic. It never blocks.
func (s *Site) Changed(topic Topic) {
	s.changes.mutex.Lock()
	defer s.changes.mutex.Unlock()
	for changed := range s.changes.waiting[topic] {
		select {
		case changed <- struct{}{}:
		default:
		}
	}
}

// Watch gives a channel that has a value after any of the topics has changed, until the context ends.
func (s *Site) Watch(ctx context.Context, topics ...Topic) <-chan struct{} {
	c, changed := &s.changes, make(chan struct{}, 1)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.waiting == nil {
		c.waiting = map[Topic]map[chan struct{}]bool{}
	}
	for _, topic := range topics {
		if c.waiting[topic] == nil {
			c.waiting[topic] = map[chan struct{}]bool{}
		}
		c.waiting[topic][changed] = true
	}
	context.AfterFunc(ctx, func() {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		for _, topic := range topics {
			if delete(c.waiting[topic], changed); len(c.waiting[topic]) == 0 {
				delete(c.waiting, topic)
			}
		}
	})
	return changed
}

func (s *Site) serveChanges(v *Visit) error {
	var topics []Topic
	for topic := range strings.FieldsSeq(v.R.URL.Query().Get("topics")) {
		topics = append(topics, Topic(topic))
	}
	if len(topics) > maxTopics {
		return Refuse(http.StatusBadRequest, "web.error.bad_form")
	}
	return v.Events(func(ctx context.Context, stream *Stream) {
		changed := s.Watch(ctx, topics...)
		// The first event covers whatever changed while the page was loading, or away.
		for ctx.Err() == nil {
			stream.Send("changed", nil)
			Pause(ctx, changeInterval)
			select {
			case <-ctx.Done():
			case <-changed:
			}
		}
	})
}

func (s *Site) followView(ctx context.Context, tables *view.View) {
	for {
		_, advanced := tables.Position()
		s.Changed(AnyFact)
		Pause(ctx, time.Second)
		select {
		case <-ctx.Done():
			return
		case <-advanced:
		}
	}
}
