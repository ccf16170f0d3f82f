package arcade_test

import (
	"log/slog"
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/input"
	"bitfall/arcade/ledger"
	"bitfall/config/configtest"
)

// BenchmarkSelectCursor is the first two ticks of a preview, which begins whenever the cursor moves.
func BenchmarkSelectCursor(b *testing.B) {
	cabinet := arcade.New(arcade.Parts{
		Settings: configtest.Settings(b), Ledger: ledger.New(time.Now), Log: slog.New(slog.DiscardHandler),
	})
	var frame input.Frame
	frame.Seats[0].Pressed = input.SetOf(input.Start)
	cabinet.Tick(frame)
	frame.Seats[0].Pressed = input.SetOf(input.Down)
	for b.Loop() {
		cabinet.Tick(frame)
		// The bot gets ready for new rules in the tick after.
		cabinet.Tick(input.Frame{})
	}
}
