package guard

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"strings"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"
)

// A hash takes 19 MiB while it runs. Its cost is stored with it, so a later release can raise it.
const (
	memoryKiB, passes, lanes = 19 << 10, 2, 1
	saltBytes, keyBytes      = 16, 32
)

// hasher runs at most two hashes at once. Strangers share one turn, so they cannot keep the operator waiting.
type hasher struct{ strangers, known chan struct{} }

func newHasher() *hasher { return &hasher{make(chan struct{}, 1), make(chan struct{}, 1)} }

// tidy makes a password the same from any keyboard, and whether or not a phone or a paste added a space.
func tidy(typed string) string { return strings.TrimSpace(norm.NFKC.String(typed)) }

type cost struct {
	memoryKiB, passes uint32
	lanes             uint8
}

func derive(ctx context.Context, turn chan struct{}, typed string, salt []byte, c cost) ([]byte, error) {
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
		return argon2.IDKey([]byte(tidy(typed)), salt, c.passes, c.memoryKiB, c.lanes, keyBytes), nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// hash is in the PHC string format.
func (h *hasher) hash(ctx context.Context, typed string) (string, error) {
	salt := make([]byte, saltBytes)
	_, _ = rand.Read(salt) // never fails
	key, err := derive(ctx, h.known, typed, salt, cost{memoryKiB, passes, lanes})
	return fmt.Sprintf("$argon2id$v=%d$m=%d,t=%d,p=%d$%s$%s", argon2.Version, memoryKiB, passes, lanes,
		base64.RawStdEncoding.EncodeToString(salt), base64.RawStdEncoding.EncodeToString(key)), err
}

func (h *hasher) matches(ctx context.Context, from asker, typed, hash string) (bool, error) {
	var c cost
	var rest string
	const form = "$argon2id$v=19$m=%d,t=%d,p=%d$%s"
	if _, err := fmt.Sscanf(hash, form, &c.memoryKiB, &c.passes, &c.lanes, &rest); err != nil {
		return false, fmt.Errorf("the stored password: %w", err)
	}
	writtenSalt, want, _ := strings.Cut(rest, "$")
	salt, err := base64.RawStdEncoding.DecodeString(writtenSalt)
	if err != nil {
		return false, fmt.Errorf("the stored password: %w", err)
	}
	turn := h.known
	if from.stranger {
		turn = h.strangers
	}
	key, err := derive(ctx, turn, typed, salt, c)
	return subtle.ConstantTimeCompare([]byte(base64.RawStdEncoding.EncodeToString(key)), []byte(want)) == 1, err
}
