package joining

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"net/netip"
	"time"

	"bitfall/arcade/hub/internal/reach"
	"bitfall/arcade/hub/internal/record"
	"bitfall/arcade/hub/internal/roster"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/wire"
)

// InvitationLife is how long an invitation may wait to be used.
const InvitationLife = 24 * time.Hour

// A ticket is its last minute, a random number, and a signature of both. So nothing is stored until it is used.
const expiryBytes, signedBytes = 4, 8

const schema = `
-- The invitations that have been used.
CREATE TABLE tickets (
  id      TEXT PRIMARY KEY,
  cabinet TEXT NOT NULL,
  spent   INTEGER NOT NULL -- the cabinet was admitted by it
) STRICT, WITHOUT ROWID`

// claimed is a cabinet's bid for a ticket. The first in the stream wins.
type claimed struct {
	Ticket  string         `json:"ticket"`
	Cabinet wire.CabinetID `json:"cabinet"`
}

func (claimed) Kind() record.Kind { return "ticket-claimed" }

func defineTickets(v *view.View) {
	v.Define(schema)
	view.On(v, func(tx *view.Tx, c claimed) error {
		return tx.Do("INSERT OR IGNORE INTO tickets VALUES (?, ?, 0)", c.Ticket, c.Cabinet)
	})
	view.On(v, func(tx *view.Tx, a roster.Admitted) error {
		return tx.Do("UPDATE tickets SET spent = 1 WHERE id = ?", a.Ticket)
	})
}

// Invite returns a code for 'bitfall join', which works once within the InvitationLife.
func (d *Desk) Invite() string {
	return Invite(d.house.Key, reach.Addresses(d.house.Gate.Address()), d.house.Now())
}

// Invite is Desk.Invite for a command, and needs no running hub.
func Invite(key bus.Key, addresses []netip.AddrPort, now time.Time) string {
	var ticket wire.Ticket
	binary.BigEndian.PutUint32(ticket[:], uint32(now.Add(InvitationLife).Unix()/60))
	_, _ = rand.Read(ticket[expiryBytes:signedBytes]) // never fails
	copy(ticket[signedBytes:], sign(key, "ticket", ticket[:signedBytes]))
	return wire.Invitation{Hub: key.Fingerprint(), Ticket: ticket, Addresses: addresses}.Code()
}

func sign(key bus.Key, purpose string, data []byte) []byte {
	mac := hmac.New(sha256.New, key[:])
	_, _ = mac.Write(append([]byte("bitfall "+purpose+"\x00"), data...)) // never fails
	return mac.Sum(nil)
}

func (d *Desk) redeem(ctx context.Context, from wire.CabinetID, r wire.Redeem) (wire.Done, error) {
	signed, signature := r.Ticket[:signedBytes], r.Ticket[signedBytes:]
	if !hmac.Equal(signature, sign(d.house.Key, "ticket", signed)[:len(signature)]) {
		return wire.Done{}, wire.Refuse(wire.Denied, "this hub did not make that code")
	} else if d.house.Now().Unix()/60 > int64(binary.BigEndian.Uint32(signed)) {
		return wire.Done{}, wire.Refuse(wire.Denied, "that code has expired; make another with 'bitfall-hub invite'")
	}
	id := hex.EncodeToString(signed)
	claim, err := d.claim(ctx, claimed{id, from})
	switch {
	case err != nil:
		return wire.Done{}, err
	case claim.cabinet == from && !claim.spent:
		return wire.Done{}, d.house.View.Commit(ctx, roster.Admitted{Cabinet: from, Name: r.Name, Ticket: id})
	case claim.cabinet == from && d.roster.Has(from): // the first answer was lost
		return wire.Done{}, nil
	}
	return wire.Done{}, wire.Refuse(wire.Denied, "that code has been used; make another with 'bitfall-hub invite'")
}

type claim struct {
	cabinet wire.CabinetID
	spent   bool
}

// claim returns who holds a ticket. It bids only for one that is free, so a used code cannot fill the stream.
func (d *Desk) claim(ctx context.Context, bid claimed) (claim, error) {
	for {
		claims, err := view.Rows(ctx, d.house.View.DB, func(c *claim) []any { return []any{&c.cabinet, &c.spent} },
			"SELECT cabinet, spent FROM tickets WHERE id = ?", bid.Ticket)
		if err != nil {
			return claim{}, err
		} else if len(claims) > 0 {
			return claims[0], nil
		}
		if err := d.house.View.Commit(ctx, bid); err != nil {
			return claim{}, err
		}
	}
}
