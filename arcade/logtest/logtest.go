// Package logtest lets a test read a log that other goroutines are writing.
package logtest

import (
	"log/slog"
	"strings"
	"sync"
)

// Buffer collects text. Its zero value is ready, and any goroutine may use it.
type Buffer struct {
	mutex sync.Mutex
	text  strings.Builder
}

// Write adds to the text.
func (b *Buffer) Write(p []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.text.Write(p)
}

// String is the text so far.
func (b *Buffer) String() string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.text.String()
}

// Count is how often a phrase has been written.
func (b *Buffer) Count(phrase string) int { return strings.Count(b.String(), phrase) }

// Logger logs to the buffer, in the cabinet's format.
func (b *Buffer) Logger() *slog.Logger { return slog.New(slog.NewTextHandler(b, nil)) }
