package trial

import (
	"io"
	"os"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// bar shows progress to a person. In a pipe or a log it shows nothing.
type bar struct{ drawn *progressbar.ProgressBar }

func newBar(w io.Writer, title string, games int) bar {
	if file, ok := w.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return bar{}
	}
	return bar{progressbar.NewOptions(games,
		progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(title), progressbar.OptionShowCount(),
		progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish(), progressbar.OptionSetWidth(30),
	)}
}

// A terminal that cannot be drawn on is no reason to stop a trial, so errors are dropped.

func (b bar) advance() {
	if b.drawn != nil {
		_ = b.drawn.Add(1)
	}
}

func (b bar) close() {
	if b.drawn != nil {
		_ = b.drawn.Finish()
	}
}
