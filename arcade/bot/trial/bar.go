package trial

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"
)

const barWidth = 30

// bar shows progress to a person. In a pipe or a log it shows nothing.
// It is drawn here because the usual library links in HTTP and TLS, which every running cabinet would pay for in memory.
type bar struct {
	out   io.Writer
	title string
	games int

	mu     sync.Mutex
	played int
}

func newBar(w io.Writer, title string, games int) *bar {
	if file, ok := w.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		w = io.Discard
	}
	b := &bar{out: w, title: title, games: games}
	b.draw()
	return b
}

func (b *bar) advance() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.played++
	b.draw()
}

func (b *bar) draw() {
	filled := strings.Repeat("#", barWidth*b.played/b.games)
	fmt.Fprintf(b.out, "\r%s [%-*s] %d/%d", b.title, barWidth, filled, b.played, b.games)
}

// close wipes the line.
func (b *bar) close() { fmt.Fprint(b.out, "\r\x1b[K") }
