package ledger

import (
	"cmp"
	"slices"
	"strings"

	"bitfall/arcade/text"
)

// A LossKind is a way in which stored data was damaged. Its value is its stored name.
type LossKind string

// The kinds of loss.
const (
	BooksRestored   LossKind = "restored"   // the backup took the database's place
	BooksRestarted  LossKind = "restarted"  // no copy could be used
	BooksRewritten  LossKind = "rewritten"  // the ledger's state was written over the backup
	BooksBehind     LossKind = "behind"     // changes were saved that the books in use lack
	BooksUnbalanced LossKind = "unbalanced" // the only copy has a wrong figure
	SettingsDamaged LossKind = "settings"   // the price or the menu's settings had to be recovered
)

// Message says what happened, in one short line.
func (k LossKind) Message() text.Message {
	switch k {
	case BooksRestored:
		return text.New("storage.loss.restored")
	case BooksRestarted:
		return text.New("storage.loss.restarted")
	case BooksRewritten:
		return text.New("storage.loss.rewritten")
	case BooksBehind:
		return text.New("storage.loss.behind")
	case BooksUnbalanced:
		return text.New("storage.loss.unbalanced")
	case SettingsDamaged:
		return text.New("storage.loss.settings")
	default:
		return text.New("storage.loss.unknown")
	}
}

// A Loss is damage that the operator has yet to acknowledge, and the day on which it was found.
type Loss struct {
	Kind LossKind
	Day  Day
}

// Message says what happened, and when.
func (l Loss) Message() text.Message {
	year, month, day := l.Day.Time().Date()
	return text.New("storage.loss.dated",
		text.Phrase("loss", l.Kind.Message()), text.Phrase("date", text.Date(year, int(month), day)))
}

// NoteLoss puts damage in the books, where it stays until AcknowledgeLosses.
func (l *Ledger) NoteLoss(kind LossKind) {
	l.post(nil, count(lossesFound, string(kind)+" "+DayOf(l.now()).String(), 1))
	l.listLosses()
}

// AcknowledgeLosses records that the operator has seen every loss so far.
func (l *Ledger) AcknowledgeLosses() {
	if unseen := l.unseenLosses(); len(unseen) > 0 {
		l.post(nil, unseen...)
		l.listLosses()
	}
}

// Losses returns those not yet acknowledged, newest first, read-only. Any goroutine may call it, on every frame.
func (l *Ledger) Losses() []Loss { return *l.losses.Load() }

// unseenLosses returns the counts that would acknowledge every loss.
func (l *Ledger) unseenLosses() (unseen []Count) {
	for account, found := range l.totals {
		if account.Counter != lossesFound {
			continue
		}
		if n := found.Lifetime - l.totals[Account{lossesSeen, account.Subject}].Lifetime; n > 0 {
			unseen = append(unseen, count(lossesSeen, account.Subject, n))
		}
	}
	return unseen
}

func (l *Ledger) listLosses() {
	var losses []Loss
	for _, unseen := range l.unseenLosses() {
		kind, date, _ := strings.Cut(unseen.Account.Subject, " ")
		losses = append(losses, Loss{LossKind(kind), parseDay(date)})
	}
	slices.SortFunc(losses, func(a, b Loss) int { return cmp.Or(cmp.Compare(b.Day, a.Day), cmp.Compare(a.Kind, b.Kind)) })
	l.losses.Store(&losses)
}
