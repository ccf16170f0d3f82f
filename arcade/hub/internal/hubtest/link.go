package hubtest

import (
	"log/slog"
	"testing"

	"bitfall/arcade/internal/link"
	"bitfall/arcade/internal/link/status"
	"bitfall/arcade/internal/wire"
)

// A Cabinet is the link of one, on a data folder of its own.
type Cabinet struct {
	*link.Link
	Dir string
	tb  testing.TB
}

// NewCabinet starts a lone cabinet's link, until the test ends.
func NewCabinet(tb testing.TB, features ...link.Feature) *Cabinet {
	dir := tb.TempDir()
	c := &Cabinet{Link: link.Open(dir, slog.New(slog.NewTextHandler(tb.Output(), nil))), Dir: dir, tb: tb}
	c.Start(features...)
	tb.Cleanup(c.Close)
	return c
}

// Redeem does what 'bitfall join' does.
func (c *Cabinet) Redeem(code string) error {
	invitation, err := wire.ParseInvitation(code)
	if err == nil {
		_, err = link.Join(c.tb.Context(), c.Dir, invitation, "Invited")
	}
	return err
}

// Await waits until the cabinet is in a state.
func (c *Cabinet) Await(state status.State) (s *status.Status) {
	c.tb.Helper()
	Eventually(c.tb, "the cabinet to be "+state.String(), func() bool {
		s = c.Status()
		return s.State == state
	})
	return s
}

// Apply asks to join as the operator menu does, and returns the code that is shown.
func (c *Cabinet) Apply(address, name string) (code string) {
	c.tb.Helper()
	c.Join(status.Hub{Address: address}, name)
	Eventually(c.tb, "a code", func() bool { return c.Status().Code != "" })
	return c.Status().Code.Spaced()
}
