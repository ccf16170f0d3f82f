package config

import (
	"encoding/json"
	"io"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/config/lenient"
)

// schema is the part of JSON Schema, draft 7, that the keys need.
type schema struct {
	Dialect     string            `json:"$schema,omitempty"`
	Title       string            `json:"title,omitempty"`
	Description string            `json:"description,omitempty"`
	Type        string            `json:"type,omitempty"`
	Default     json.RawMessage   `json:"default,omitempty"`
	Enum        []json.RawMessage `json:"enum,omitempty"`
	AnyOf       []schema          `json:"anyOf,omitempty"`
	Minimum     *int              `json:"minimum,omitempty"`
	Maximum     *int              `json:"maximum,omitempty"`
	MaxLength   int               `json:"maxLength,omitempty"`
	Pattern     string            `json:"pattern,omitempty"`
	Items       *schema           `json:"items,omitempty"`
	MinItems    int               `json:"minItems,omitempty"`
	MaxItems    int               `json:"maxItems,omitempty"`
	UniqueItems bool              `json:"uniqueItems,omitempty"`
	Properties  map[string]schema `json:"properties,omitempty"`
	// Others is false, or the schema of any member that Properties does not name.
	Others json.RawMessage `json:"additionalProperties,omitempty"`
}

func rawLiterals(literals []string) []json.RawMessage {
	return mapped(literals, func(literal string) json.RawMessage { return json.RawMessage(literal) })
}

// openChoice offers some names for completion, and allows any other.
func openChoice(names []string) schema {
	return schema{AnyOf: []schema{{Enum: rawLiterals(mapped(names, lenient.Quote))}, {Type: "string"}}}
}

// WriteSchema prints a JSON Schema of the file, for an editor's completion. It describes the tidy spelling of each key.
func WriteSchema(w io.Writer, defaults []byte) error {
	c, err := Parse(defaults, nil, "")
	if err != nil {
		return err
	}
	root := table{help: "The settings of a Bitfall cabinet.", tables: settingTables(c.Settings, "")}.schema(true)
	root.Dialect, root.Title = "http://json-schema.org/draft-07/schema#", FileName
	for name, t := range map[string]table{"modes": c.anyMode(), "gravity": c.anyCurve()} {
		member, err := json.Marshal(t.schema(false))
		if err != nil {
			return err
		}
		root.Properties[name] = schema{Type: "object", Others: member}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(root)
}

func (t table) schema(withDefaults bool) schema {
	s := schema{Type: "object", Description: t.help, Properties: map[string]schema{}, Others: json.RawMessage("false")}
	for _, k := range t.keys {
		shape := k.shape
		shape.Description = k.help + " Use " + k.allowed + "."
		if withDefaults {
			shape.Default = json.RawMessage(k.literal())
		}
		s.Properties[k.name] = shape
	}
	for _, sub := range t.tables {
		s.Properties[sub.name()] = sub.schema(withDefaults)
	}
	return s
}

// anyMode is [modes.NAME], with every key that a mode can have.
func (c *Config) anyMode() table {
	versus := arcade.Mode{Name: "NAME", Rules: engine.Rules{Versus: new(engine.Versus)}}
	return withBase(modeTable(&versus, c.Settings.Curves), "", modeNames(c.Settings.Modes))
}

// anyCurve is [gravity.NAME], as a new curve starts.
func (c *Config) anyCurve() table {
	template := c.newCurve
	template.name = "NAME"
	return curveTable(&template)
}
