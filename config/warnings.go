package config

import (
	"path/filepath"

	"bitfall/arcade/text"
)

// This file words what the keeper shows the operator. Only the mistakes in a file are left in English, like its keys.

// fileFault is a problem that has no line.
func fileFault(path string, cause, fix text.Message) *Error {
	e := fileError(path, cause.String(), fix.String())
	e.message = text.New("config.fault",
		text.Word("file", filepath.Base(path)), text.Phrase("cause", cause), text.Phrase("fix", fix))
	return e
}

func fileIsGone(path string) *Error {
	return fileFault(path, text.New("config.gone.cause"), text.New("config.gone.fix"))
}

func fileIsFolder(path string) *Error {
	example := text.Word("example", filepath.Join(path, FileName))
	return fileFault(path, text.New("config.folder.cause"), text.New("config.folder.fix", example))
}

func fileIsUnreadable(path string, err error) *Error {
	return fileFault(path, text.New("config.unreadable.cause", because(err)), text.New("config.unreadable.fix"))
}

func fileIsEmpty(path string) *Error {
	return fileFault(path, text.New("config.empty.cause"), text.New("config.empty.fix"))
}

func fileLacksPrice(path string) *Error {
	return fileFault(path, text.New("config.priceless.cause"), text.New("config.priceless.fix"))
}

func fileIsCut(path, key string) *Error {
	lost := text.Word("key", key)
	return fileFault(path, text.New("config.cut.cause", lost), text.New("config.cut.fix", lost))
}

// messages is Brief for a screen in any language.
func (e *Error) messages() []text.Message {
	if !e.message.IsZero() {
		return []text.Message{e.message}
	}
	return mapped(e.Brief(), text.Verbatim)
}

func because(err error) text.Arg { return text.Word("reason", reason(err)) }

func (e *editStore) warnings() (warnings []text.Message) {
	file := text.Word("file", editsName)
	switch {
	case e.unreadable != nil:
		warnings = append(warnings, text.New("config.edits.unreadable", file, because(e.unreadable)))
	case e.newer:
		warnings = append(warnings, text.New("config.edits.newer", file))
	case e.restored:
		warnings = append(warnings, text.New("config.edits.restored", file))
	}
	if e.Lost {
		warnings = append(warnings, text.New("config.edits.lost"))
	}
	if e.priceHeld {
		warnings = append(warnings, text.New("config.edits.price_held"))
	}
	return warnings
}

func (c *Config) dropped(key string, cause text.Message) {
	c.drops = append(c.drops, text.New("config.edits.dropped", text.Word("key", key), text.Phrase("cause", cause)))
}

func (r *running) warnings() (warnings []text.Message) {
	if r.broken != nil {
		warnings = r.broken.messages()
	}
	warnings = append(append(warnings, r.config.drops...), r.edits.warnings()...)
	warnings = append(warnings, r.config.messageWarnings...)
	if r.unsaved != "" {
		warnings = append(warnings, text.New("config.unsaved", text.Word("reason", r.unsaved)))
	}
	return append(warnings, mapped(r.config.warnings, text.Verbatim)...)
}

func inEnglish(messages []text.Message) []string { return mapped(messages, text.Message.String) }
