package audio

import (
	"slices"

	"bitfall/arcade/text"
)

// status is what the worker tells the frame loop. It is never changed once published.
type status struct {
	messages []text.Message
	// english is the messages, worded.
	english []string
	device  string
	devices []string
}

func (s *status) warn(message text.Message) {
	s.messages, s.english = append(s.messages, message), append(s.english, message.String())
}

func (s *status) equal(other *status) bool {
	return s.device == other.device && slices.Equal(s.devices, other.devices) && slices.Equal(s.english, other.english)
}

// standInWarning says that the chosen device is not the one that is open.
func standInWarning(open *device) text.Message {
	name := text.Verbatim(open.output.name)
	if open.output.name == defaultName {
		name = text.New("sound.default_device")
	}
	return text.New("sound.device_missing", text.Word("chosen", open.chosen), text.Phrase("device", name))
}
