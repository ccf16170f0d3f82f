package venue

import (
	"context"

	"bitfall/arcade/hub/internal/gate"
	"bitfall/arcade/hub/internal/guard"
	"bitfall/arcade/internal/wire"
)

// AskPasswordLink is a command's question, and is answered with a PasswordLink.
type AskPasswordLink struct{}

// Verb implements wire.Message.
func (AskPasswordLink) Verb() wire.Verb { return "password-link" }

// A PasswordLink sets the operator's password once. Fingerprint is that of the certificate which it will meet.
type PasswordLink struct {
	URL         string `json:"url"`
	Fingerprint string `json:"fingerprint"`
}

// NewPasswordLink leaves the password as it is until the link is used.
func (h *Hub) NewPasswordLink(ctx context.Context) (PasswordLink, error) {
	path, err := h.Guard.NewLink(ctx)
	return PasswordLink{URL: guard.Origin(h.URL()) + path, Fingerprint: h.Certificate.Fingerprint()}, err
}

func (h *Hub) offerPasswordLinks() {
	gate.AnswerOwner(h.Gate, func(ctx context.Context, _ AskPasswordLink) (PasswordLink, error) {
		return h.NewPasswordLink(ctx)
	})
}
