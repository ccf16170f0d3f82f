package host

import (
	"io/fs"

	"bitfall/arcade/durable"
)

// WriteDurably is [durable.WriteFile].
func WriteDurably(path string, data []byte, mode fs.FileMode) error {
	return durable.WriteFile(path, data, mode)
}
