//go:build !linux

package host

import (
	"os"
	"time"
)

func sleepThread(d time.Duration) { time.Sleep(d) }

func reserve(*os.File, int) error { return nil }

func watchReaders(string, func()) (stop func()) { return func() {} }
