package cli

import (
	"time"

	"bitfall/arcade/internal/link/phones"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
)

// addPhones gives select and results their QR codes.
func (v *venue) addPhones() {
	books := v.parts.Ledger
	feature := phones.New(phones.Parts{
		GameID: func(id ledger.ID) wire.GameID { return wire.GameID(books.VenueID(id)) },
		Pages:  func() string { return v.link.Status().Pages },
		Now:    time.Now, Log: v.log,
	})
	v.parts.Phones, v.features = feature, append(v.features, feature)
}
