package lenient

import (
	"encoding/json"
	"strings"
)

// Quote is a text as a string of both TOML and JSON.
func Quote(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSpace(out.String())
}
