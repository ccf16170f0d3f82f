// Package remote takes the settings that the operator sends from the hub, and reports on them.
package remote

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"time"

	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/wire"
	"bitfall/config"
)

const (
	// askAgain makes up for a lost wire.SettingsWaiting, and retry follows a hub that could not answer.
	askAgain, retry = 5 * time.Minute, 5 * time.Second
	idleCheck       = 250 * time.Millisecond
)

// Settings is a link.Feature.
type Settings struct {
	keeper *config.Keeper
	idle   atomic.Bool
}

// New returns a feature that takes nothing until it has seen the cabinet idle.
func New(keeper *config.Keeper) *Settings { return &Settings{keeper: keeper} }

// Observe sees each tick. Only in the attract show is nobody at the cabinet, neither a player nor its operator.
func (s *Settings) Observe(v *model.View) { s.idle.Store(v.Screen.Attract()) }

// Serve implements link.Feature. Its failures never end the connection, which has the books to carry.
func (s *Settings) Serve(ctx context.Context, conn *bus.Conn) error {
	waiting := make(chan struct{}, 1)
	err := bus.Hear(conn, func(wire.SettingsWaiting) {
		select {
		case waiting <- struct{}{}:
		default:
		}
	})
	for err == nil && ctx.Err() == nil {
		pause := askAgain
		if err := s.takeAll(ctx, conn); err != nil && !wire.Refused(err, wire.Unknown) {
			pause = retry
		}
		select {
		case <-ctx.Done():
		case <-waiting:
		case <-time.After(pause):
		}
	}
	return err
}

func (s *Settings) takeAll(ctx context.Context, conn *bus.Conn) error {
	var question wire.NextSettings
	for {
		next, err := bus.Ask[wire.Settings](ctx, conn, question)
		question = wire.NextSettings{}
		switch {
		case err != nil:
		case next.ID == "":
			return s.keeper.TookAll(ctx)
		case s.idle.Load():
			question, err = s.take(ctx, next)
		default: // by then the operator may have withdrawn them, so they are asked for again
			err = s.awaitIdle(ctx)
		}
		if err != nil {
			return err
		}
	}
}

func (s *Settings) awaitIdle(ctx context.Context) error {
	for !s.idle.Load() {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(idleCheck):
		}
	}
	return nil
}

func (s *Settings) take(ctx context.Context, next wire.Settings) (wire.NextSettings, error) {
	report := wire.NextSettings{Report: next.ID}
	err := s.keeper.Take(ctx, config.Sent{
		ID: string(next.ID), TOML: next.TOML, Age: time.Duration(next.AgeMillis) * time.Millisecond,
	})
	refusal, refused := errors.AsType[*config.Error](err)
	if !refused {
		return report, err
	}
	problems := refusal.Brief()
	for _, problem := range problems[:min(len(problems), wire.MaxProblems)] {
		report.Problems = append(report.Problems, strings.ToValidUTF8(problem[:min(len(problem), wire.MaxProblemText)], ""))
	}
	return report, nil
}
