package gate

import (
	"context"
	"errors"
	"strings"

	"github.com/nats-io/nats.go"

	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/wire"
)

// maxQuestions is how many of one cabinet's questions may be under way.
const maxQuestions = 16

// An audience is who may ask a question.
type audience uint8

const (
	members audience = iota
	anyone
	owner
)

type answerer struct {
	audience audience
	answer   func(context.Context, wire.CabinetID, []byte) ([]byte, error)
}

// Answer answers a kind of question from admitted cabinets, on the hub that the cabinet is connected to, each on a
// goroutine of its own. An error other than a *wire.Refusal is logged, and reaches the cabinet as wire.Unavailable.
func Answer[Q wire.Message, A any](g *Gate, answer func(context.Context, wire.CabinetID, Q) (A, error)) {
	register(g, members, answer)
}

// AnswerAnyone is Answer for a question that anybody on the network may ask.
func AnswerAnyone[Q wire.Message, A any](g *Gate, answer func(context.Context, wire.CabinetID, Q) (A, error)) {
	register(g, anyone, answer)
}

// AnswerOwner is Answer for a question from a command, which proves by the venue's own key that it can read the
// hub's data folder. See local.Ask.
func AnswerOwner[Q wire.Message, A any](g *Gate, answer func(context.Context, Q) (A, error)) {
	register(g, owner, func(ctx context.Context, _ wire.CabinetID, q Q) (A, error) { return answer(ctx, q) })
}

func register[Q wire.Message, A any](g *Gate, to audience, answer func(context.Context, wire.CabinetID, Q) (A, error)) {
	var kind Q
	raw := func(ctx context.Context, from wire.CabinetID, data []byte) ([]byte, error) {
		question, err := wire.Decode[Q](data)
		if err != nil {
			return nil, err
		}
		reply, err := answer(ctx, from, question)
		if err != nil {
			return nil, err
		}
		return wire.Encode(reply)
	}
	if _, taken := g.answerers[kind.Verb()]; taken {
		panic("two parts answer " + kind.Verb())
	}
	g.answerers[kind.Verb()] = answerer{to, raw}
}

// Hear passes on a kind of message that admitted cabinets tell. Every hub hears it, in the order sent, on one
// goroutine for each kind. One that is malformed is dropped.
func Hear[M wire.Message](g *Gate, listen func(wire.CabinetID, M)) {
	var kind M
	g.listeners[kind.Verb()] = append(g.listeners[kind.Verb()], func(from wire.CabinetID, data []byte) {
		if message, err := wire.Decode[M](data); err == nil {
			listen(from, message)
		}
	})
}

// Tell sends a message to a cabinet, through whichever hub it is connected to. One that is away misses it.
func (g *Gate) Tell(to wire.CabinetID, message wire.Message) {
	g.relay(wire.Down(to, message.Verb()), message)
}

// TellAll is Tell for every cabinet.
func (g *Gate) TellAll(message wire.Message) { g.relay(wire.All(message.Verb()), message) }

func (g *Gate) relay(subject string, message wire.Message) {
	data, err := wire.Encode(message)
	if err != nil {
		g.log.Error("a message could not be sent", "subject", subject, "error", err)
		return
	}
	_ = g.backbone.Publish(relayed+subject, data) // a lost backbone loses it, as a lost cabinet would
}

func (g *Gate) hear(m *nats.Msg) {
	from, verb := wire.Sender(m.Subject)
	for _, listen := range g.listeners[verb] {
		listen(from, m.Data)
	}
}

func (g *Gate) receive(m *nats.Msg) {
	from, verb := wire.Sender(m.Subject)
	switch {
	case m.Reply == "":
		if g.listeners[verb] != nil && g.admitted(from) {
			_ = g.backbone.Publish(relayed+m.Subject, m.Data) // as in relay
		}
	// The hub may publish anywhere, so it must not answer on a subject that is not the asker's own.
	case strings.HasPrefix(m.Reply, wire.Inbox(from)+"."):
		if err := g.beginAnswer(from, verb, m); err != nil {
			g.respond(m, nil, err)
		}
	}
}

func (g *Gate) beginAnswer(from wire.CabinetID, verb wire.Verb, m *nats.Msg) error {
	a, known := g.answerers[verb]
	switch {
	case a.audience == owner && from != g.owner:
		return wire.Refuse(wire.Denied, "only the hub's own commands may ask %q", verb)
	case a.audience == members && !g.admitted(from):
		return wire.Refuse(wire.NotAdmitted, "this cabinet has not joined the hub, or has been removed")
	case !known:
		return wire.Refuse(wire.Unknown, "the hub does not know %q; upgrade it", verb)
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.ctx.Err() != nil {
		return wire.Refuse(wire.Unavailable, "the hub is stopping")
	} else if g.asking[from] >= maxQuestions {
		return wire.Refuse(wire.Busy, "a cabinet may ask %d questions at once", maxQuestions)
	}
	g.asking[from]++
	g.answering.Go(func() {
		ctx, cancel := context.WithTimeout(g.ctx, bus.AskTimeout)
		defer cancel()
		data, err := a.answer(ctx, from, m.Data)
		g.endAnswer(from)
		g.respond(m, data, err)
	})
	return nil
}

func (g *Gate) endAnswer(from wire.CabinetID) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.asking[from]--; g.asking[from] == 0 {
		delete(g.asking, from)
	}
}

func (g *Gate) respond(question *nats.Msg, data []byte, err error) {
	reply := &nats.Msg{Data: data}
	if err != nil {
		refusal, ok := errors.AsType[*wire.Refusal](err)
		if !ok {
			refusal = &wire.Refusal{Reason: wire.Unavailable, Detail: "the hub failed; its log says why"}
			if g.ctx.Err() == nil {
				g.log.Error("a cabinet's question failed", "subject", question.Subject, "error", err)
			}
		}
		reply.Header, reply.Data = nats.Header{wire.RefusalHeader: {string(refusal.Reason)}}, []byte(refusal.Detail)
	}
	_ = question.RespondMsg(reply) // fails only while closing
}
