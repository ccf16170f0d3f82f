package config

import "encoding/json"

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
	return schema{AnyOf: []schema{{Enum: rawLiterals(mapped(names, quote))}, {Type: "string"}}}
}
