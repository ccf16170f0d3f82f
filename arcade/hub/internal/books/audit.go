package books

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"bitfall/arcade/hub/internal/cabinets"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/wire"
)

// Audited is a cabinet and its lifetime figures.
type Audited struct {
	cabinets.Cabinet
	Figures
}

// Audit reads the database in a hub's folder, whether or not the hub is running. It changes nothing.
func Audit(ctx context.Context, dir string) (all []Audited, err error) {
	db, err := view.OpenReader(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s has no %s: check --data-dir, or start the hub to rebuild it", dir, view.FileName)
	} else if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	// One transaction, so that the takings of a clone that is being split off are not missed.
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer func() { _ = tx.Rollback() }()
	members, err := cabinets.Read(ctx, tx)
	var figures map[wire.CabinetID]Figures
	if err == nil {
		figures, err = lifetime(ctx, tx)
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read; start the hub to rebuild it: %w", view.FileName, err)
	}
	online := cabinets.ReadOnline(dir)
	for _, member := range members {
		member.Online = !member.Removed && slices.Contains(online, member.ID)
		all = append(all, Audited{member, figures[member.ID]})
	}
	return all, nil
}
