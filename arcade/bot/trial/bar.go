package trial

import (
	"io"
	"os"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
)

const barWidth = 32

// showProgress draws a bar for a person, and nothing in a pipe or a log. Any goroutine may call advance, once a game.
// finish wipes the bar.
//
// Whatever draws it is linked into every cabinet, so it must not bring HTTP or TLS along.
func showProgress(w io.Writer, title string, games int) (advance, finish func()) {
	if file, ok := w.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return func() {}, func() {}
	}
	progress := mpb.New(mpb.WithOutput(w), mpb.WithWidth(barWidth))
	bar := progress.AddBar(int64(games), mpb.BarRemoveOnComplete(),
		mpb.PrependDecorators(decor.Name(title)), mpb.AppendDecorators(decor.CountersNoUnit("%d/%d")))
	return bar.Increment, func() {
		bar.Abort(true)
		progress.Wait()
	}
}
