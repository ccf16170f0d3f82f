package bus

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/hex"
	"errors"
	"math/big"
	"time"

	"bitfall/arcade/internal/wire"
)

// A Key is the secret by which a cabinet or a hub is known: the seed of an Ed25519 key.
//
// Each end knows the other by its key alone. No authority or date is checked, so a wrong clock does no harm.
type Key [ed25519.SeedSize]byte

// NewKey makes a key.
func NewKey() (k Key) {
	_, _ = rand.Read(k[:]) // never fails
	return k
}

// Derive makes another key, which is always the same for one key and one salt.
func (k Key) Derive(salt string) Key { return sha256.Sum256(append(k[:], salt...)) }

// Fingerprint is what the other end knows the key by.
func (k Key) Fingerprint() wire.Fingerprint {
	public, _ := x509.MarshalPKIXPublicKey(ed25519.NewKeyFromSeed(k[:]).Public()) // fails only for other kinds of key
	return wire.FingerprintOf(public)
}

// CabinetID is the id of the cabinet that holds the key.
func (k Key) CabinetID() wire.CabinetID { return wire.CabinetID(k.Fingerprint()) }

// Certificate wraps the key for TLS.
func (k Key) Certificate() (tls.Certificate, error) {
	private := ed25519.NewKeyFromSeed(k[:])
	form := &x509.Certificate{SerialNumber: big.NewInt(1), NotAfter: time.Date(9999, 12, 31, 23, 59, 59, 0, time.UTC)}
	signed, err := x509.CreateCertificate(rand.Reader, form, form, private.Public(), private)
	return tls.Certificate{Certificate: [][]byte{signed}, PrivateKey: private}, err
}

// PeerOf is the key that the other end of a connection has proved that it holds, or "".
func PeerOf(state *tls.ConnectionState) wire.Fingerprint {
	if state == nil || len(state.PeerCertificates) == 0 {
		return ""
	}
	return wire.FingerprintOf(state.PeerCertificates[0].RawSubjectPublicKeyInfo)
}

// MarshalText spells the secret in hex, for the file that keeps it.
func (k Key) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, k[:]), nil }

// UnmarshalText reads what MarshalText gave.
func (k *Key) UnmarshalText(text []byte) error {
	if len(text) != hex.EncodedLen(len(k)) {
		return errors.New("a key has 64 hex digits")
	}
	_, err := hex.Decode(k[:], text)
	return err
}
