package cli

import (
	"bytes"
	"fmt"
	"io"
	"os"
)

// create is how every command makes a file or folder that its user named. write does the making.
func (a *app) create(path string, write func(path string) error) error {
	return write(path)
}

// writeFile creates or replaces a file, and touches it only once its whole content is known.
func (a *app) writeFile(path string, write func(io.Writer) error) error {
	return a.create(path, func(path string) error {
		var content bytes.Buffer
		if err := write(&content); err != nil {
			return err
		}
		if err := os.WriteFile(path, content.Bytes(), 0o666); err != nil {
			return fmt.Errorf("%w; name a file in a folder that you may write to", err)
		}
		return nil
	})
}
