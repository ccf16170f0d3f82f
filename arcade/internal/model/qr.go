package model

// QuietZone is the light modules that a reader needs on every side of a QR code.
const QuietZone = 4

// QR is a QR code, ready to draw. It never changes once made.
type QR struct {
	// Text is what it says.
	Text string
	// Side is the modules across it, with the QuietZone on both sides.
	Side int
	// Dark has the dark modules. All others are light.
	Dark []QRRun
}

// QRRun is some modules in a row, counted from the top left of the QuietZone.
type QRRun struct{ X, Y, Length int }
