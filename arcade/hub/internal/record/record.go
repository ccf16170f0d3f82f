// Package record is the venue's one lasting account of what happened: a JetStream stream, in one order for all hubs.
//
// What is written here is read by every later release, so a Fact may gain fields, and never loses or changes one.
package record

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	streamName = "BITFALL"
	// idKey names, in the metadata, what tells this stream from one that was made anew.
	idKey  = "bitfall_id"
	prefix = "bitfall.record."
	// readAhead bounds the memory of a reader that is far behind, in bytes.
	readAhead = 4 << 20
	// An Append is tried for this long, which outlasts a cluster's choice of a new leader.
	appendTimeout, attemptTimeout, retryPause = 12 * time.Second, 3 * time.Second, 100 * time.Millisecond
)

// A Kind names a type of Fact. It is one word of a subject, in small letters and hyphens.
type Kind string

// A Fact is something that happened. It is stored as JSON.
// It can be stored twice, as when an acknowledgement is lost, so applying it again must change nothing.
type Fact interface{ Kind() Kind }

// An Erasable Fact can be taken out of the stream again, with all others of its owner.
type Erasable interface {
	Fact
	// Owner is an id in digits and letters, and never a name.
	Owner() string
}

// Seq is a place in the stream, from 1.
type Seq uint64

// An Entry is a Fact as the stream holds it.
type Entry struct {
	Seq Seq
	// At is when it was stored.
	At   time.Time
	Kind Kind
	Data []byte
}

// Stream may be used by any goroutine.
type Stream struct {
	js       jetstream.JetStream
	stream   jetstream.Stream
	replicas int
	id       string
}

// Open finds the stream, or makes it with so many copies.
func Open(ctx context.Context, js jetstream.JetStream, replicas int) (*Stream, error) {
	stream, err := js.Stream(ctx, streamName)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		stream, err = js.CreateStream(ctx, jetstream.StreamConfig{
			Name: streamName, Subjects: []string{prefix + ">"}, Storage: jetstream.FileStorage, Replicas: replicas,
			Metadata: map[string]string{idKey: rand.Text()},
		})
	}
	if err != nil {
		return nil, fmt.Errorf("the venue's stream: %w", err)
	}
	config := stream.CachedInfo().Config
	return &Stream{js, stream, config.Replicas, config.Metadata[idKey]}, nil
}

// JetStream is for a part that keeps something beside the stream, which should have as many copies as it has.
func (s *Stream) JetStream() (js jetstream.JetStream, replicas int) { return s.js, s.replicas }

// Append returns once the fact is stored. After an error it may have been stored all the same.
func (s *Stream) Append(ctx context.Context, fact Fact) (Seq, error) {
	data, err := json.Marshal(fact)
	if err != nil {
		return 0, err
	}
	subject := prefix + string(fact.Kind())
	if erasable, ok := fact.(Erasable); ok {
		subject += "." + erasable.Owner()
	}
	ctx, cancel := context.WithTimeout(ctx, appendTimeout)
	defer cancel()
	for {
		attempt, cancel := context.WithTimeout(ctx, attemptTimeout)
		ack, err := s.js.Publish(attempt, subject, data)
		cancel()
		if err == nil {
			return Seq(ack.Sequence), nil
		}
		select {
		case <-ctx.Done():
			return 0, fmt.Errorf("storing %s: %w", fact.Kind(), err)
		case <-time.After(retryPause):
		}
	}
}

// Erase takes every Erasable fact of an owner out of the stream. A purge would leave their bytes in its files.
func (s *Stream) Erase(ctx context.Context, owner string) error {
	for {
		last, err := s.stream.GetLastMsgForSubject(ctx, prefix+"*."+owner)
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		if err := s.stream.SecureDeleteMsg(ctx, last.Sequence); err != nil {
			return err
		}
	}
}

// Last is the place of the newest entry, or 0.
func (s *Stream) Last(ctx context.Context) (Seq, error) {
	last, err := s.stream.GetLastMsgForSubject(ctx, prefix+">")
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	return Seq(last.Sequence), nil
}

// ErrOtherStream means that the stream has been replaced, or put back to an earlier time.
var ErrOtherStream = errors.New("the stream is not the one that it was built from")

var errBehind = fmt.Errorf("%w: it ends too soon", ErrOtherStream)

// ID is the stream's, as it was when opened.
func (s *Stream) ID() string { return s.id }

// Holds returns nil if this is the stream with an ID, in which an entry was stored at a time.
func (s *Stream) Holds(ctx context.Context, id string, seq Seq, at time.Time) error {
	// In a cluster, the copy that an entry was read from can be a moment ahead of the one that answers here.
	for began := time.Now(); ; time.Sleep(retryPause) {
		err := s.holds(ctx, id, seq, at)
		if !errors.Is(err, errBehind) || s.replicas == 1 || time.Since(began) > appendTimeout {
			return err
		}
	}
}

func (s *Stream) holds(ctx context.Context, id string, seq Seq, at time.Time) error {
	// A handle of its own, since one is not safe to ask for its state while it is shared.
	stream, err := s.js.Stream(ctx, streamName)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return ErrOtherStream
	} else if err != nil {
		return err
	}
	if info := stream.CachedInfo(); info.Config.Metadata[idKey] != id {
		return ErrOtherStream
	} else if Seq(info.State.LastSeq) < seq {
		return errBehind
	} else if seq == 0 {
		return nil
	}
	entry, err := stream.GetMsg(ctx, uint64(seq))
	if errors.Is(err, jetstream.ErrMsgNotFound) { // it has been erased
		return nil
	} else if err == nil && !entry.Time.Equal(at) {
		return ErrOtherStream
	}
	return err
}

// Follow sends each entry after a place, in order, until ctx ends or reading fails.
func (s *Stream) Follow(ctx context.Context, after Seq, entries chan<- Entry) error {
	consumer, err := s.stream.OrderedConsumer(ctx, jetstream.OrderedConsumerConfig{
		DeliverPolicy: jetstream.DeliverByStartSequencePolicy, OptStartSeq: uint64(after) + 1,
	})
	if err != nil {
		return err
	}
	messages, err := consumer.Messages(jetstream.PullMaxBytes(readAhead), jetstream.PullHeartbeat(time.Second))
	if err != nil {
		return err
	}
	defer messages.Stop()
	defer context.AfterFunc(ctx, messages.Stop)()
	for {
		message, err := messages.Next()
		if err != nil {
			return err
		}
		about, err := message.Metadata()
		if err != nil {
			return err
		}
		kind, _, _ := strings.Cut(strings.TrimPrefix(message.Subject(), prefix), ".")
		select {
		case entries <- Entry{Seq(about.Sequence.Stream), about.Timestamp, Kind(kind), message.Data()}:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
