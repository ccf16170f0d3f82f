package config

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bitfall/arcade/text"
	"bitfall/config/lenient"
)

// This file reads the operator's messages: a file for each language, beside the config.
// Nothing in one stops a cabinet. What cannot be used is named, and falls back.

// MessageFileName is the tidy name of a language's file.
func MessageFileName(tag string) string { return "messages." + tag + ".toml" }

// messageFile is one such file. Its tag is empty if its name has none.
type messageFile struct{ name, tag string }

// messageFileNamed takes any case, any sign before the tag, and an ending that an editor has added.
func messageFileNamed(name string) (messageFile, bool) {
	rest, begins := strings.CutPrefix(strings.ToLower(name), "messages")
	rest, ends := strings.CutSuffix(strings.TrimSuffix(rest, ".txt"), ".toml")
	if !begins || !ends {
		return messageFile{}, false
	}
	tag, _ := text.ParseTag(strings.Trim(rest, ".-_ "))
	return messageFile{name, tag}, true
}

// MessageFiles lists the paths of the operator's messages in a config's folder.
func MessageFiles(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir) // a folder that cannot be listed has none
	for _, entry := range entries {
		if _, ok := messageFileNamed(entry.Name()); ok {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// messageStamps changes when any of the operator's messages do.
func messageStamps(configPath string) string {
	if configPath == "" {
		return ""
	}
	var stamps strings.Builder
	for _, path := range MessageFiles(filepath.Dir(fullPath(configPath))) {
		if info := stamp(path); info != nil {
			fmt.Fprintln(&stamps, path, info.Size(), info.Mode(), info.ModTime())
		}
	}
	return stamps.String()
}

func (c *Config) readMessages() {
	c.Settings.Library = text.NewLibrary()
	if c.Path == "" {
		return
	}
	c.messageStamps = messageStamps(c.Path)
	for _, path := range MessageFiles(c.dir) {
		file, _ := messageFileNamed(filepath.Base(path))
		r := messageReader{library: c.Settings.Library, tag: file.tag}
		twin := slices.IndexFunc(c.messageFiles, func(other messageFile) bool { return other.tag == file.tag })
		switch {
		case file.tag == "":
			r.refuseFile("the name has no language's tag", "name it like "+MessageFileName("de"))
		case twin >= 0:
			r.refuseFile(c.messageFiles[twin].name+" is for the same language, and is used", "keep one of the two")
		default:
			c.messageFiles = append(c.messageFiles, file)
			r.readFile(path)
		}
		for _, problem := range slices.Concat(r.found, r.doubts) {
			c.messageProblems = append(c.messageProblems, describe(file.name, problem))
		}
		if len(r.found) > 0 {
			c.messageWarnings = append(c.messageWarnings,
				text.New("language.file_problems", text.Word("file", file.name), text.Count(len(r.found))))
		}
	}
}

// messageReader reads one file into a library.
type messageReader struct {
	library *text.Library
	tag     string
	// found is what could not be used, and doubts what was used though it looks like a slip.
	found, doubts problems
}

func (r *messageReader) refuseFile(cause, fix string) {
	r.found = append(r.found, lenient.Problem{Cause: cause, Fix: fix})
}

func (r *messageReader) readFile(path string) {
	r.library.Add(r.tag)
	if stamp(path) == nil {
		r.refuseFile("this is not a plain file", "replace it with one")
		return
	}
	content, err := readAtMost(path, lenient.MaxSize+1)
	if err != nil {
		r.refuseFile("it cannot be read: "+reason(err), "let the cabinet's user read it")
		return
	}
	r.readTable("", r.salvage(content))
}

// salvage parses a file without the lines that cannot be parsed, so that one slip does not cost the whole language.
func (r *messageReader) salvage(content []byte) *lenient.Node {
	const mostSlips = 20
	for range mostSlips {
		doc := lenient.Parse(content)
		r.found = append(r.found, doc.Problems...)
		if doc.Root != nil || len(doc.Problems) == 0 || doc.Problems[0].Line == 0 {
			return doc.Root
		}
		// The document's lines are in UTF-8, whatever the file was in.
		lines := make([]string, bytes.Count(content, []byte("\n"))+1)
		for i := range lines {
			if !slices.ContainsFunc(doc.Problems, func(p lenient.Problem) bool { return p.Line == i+1 }) {
				lines[i] = doc.Line(i + 1)
			}
		}
		content = []byte(strings.Join(lines, "\n"))
	}
	r.refuseFile("there are more problems, so none of it is used", "mend these first")
	return nil
}

func (r *messageReader) readTable(prefix string, table *lenient.Node) {
	for _, n := range table.Members() {
		id := text.ID(prefix + strings.Join(mapped(strings.Split(n.Key, "."), lenient.Fold), "."))
		switch {
		case text.Known(id) && !holdsMessages(id, n):
			r.readMessage(id, n)
		case n.Kind == lenient.Table:
			r.readTable(string(id)+".", n)
		case len(r.found) < maxProblems:
			fix := "`bitfall messages " + r.tag + " -` lists them all"
			if near, ok := nearest(string(id), mapped(text.IDs(), func(id text.ID) string { return string(id) })); ok {
				fix = fmt.Sprintf("did you mean %q?", near)
			}
			r.found = append(r.found, refuse(n, "unknown message", fix)...)
		}
	}
}

// holdsMessages tells a table of messages from the plural forms of a message that has the same name.
func holdsMessages(id text.ID, table *lenient.Node) bool {
	return slices.ContainsFunc(table.Members(), func(member *lenient.Node) bool {
		return text.Known(text.ID(string(id) + "." + lenient.Fold(member.Key)))
	})
}

func (r *messageReader) readMessage(id text.ID, n *lenient.Node) {
	forms := map[string]*lenient.Node{"other": n}
	if n.Kind == lenient.Table {
		clear(forms)
		for _, member := range n.Items {
			forms[lenient.Fold(member.Key)] = member
		}
	}
	wording := text.Wording{}
	for category, form := range forms {
		if form.Kind != lenient.Scalar || form.Cut {
			r.found = append(r.found, refuse(form, "this is not one text", "put it in quotes")...)
			return
		}
		wording[category] = form.Text
	}
	switch err := r.library.Reword(r.tag, id, wording); {
	case errors.Is(err, text.ErrLeftOut):
		r.doubts = append(r.doubts, refuse(n, "the message "+err.Error(), "put it back, unless that is meant")...)
	case err != nil:
		r.found = append(r.found, refuse(n, "the message "+lenient.Excerpt(err.Error(), 200),
			"the built-in one is shown until it is mended")...)
	}
}
