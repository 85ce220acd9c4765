// Package schema describes the book format as a JSON Schema, which gives
// editors completion. A test holds its keys against the loader's.
package schema

import (
	"encoding/json"
	"maps"
)

// FileName is what the schema is called in a book's folder.
const FileName = "rulepress.schema.json"

// node is one JSON Schema.
type node map[string]any

// keys are the properties of a section.
type keys map[string]node

// JSON returns the schema of one TOML file of a book.
func JSON() []byte {
	root := file()
	root["$schema"], root["title"], root["definitions"] = "http://json-schema.org/draft-07/schema#", "A file of a Rulepress book", definitions()
	text, _ := json.MarshalIndent(root, "", " ") // maps, texts and numbers always encode
	return append(text, '\n')
}

// about returns a copy of n with a description.
func (n node) about(description string) node {
	described := maps.Clone(n)
	if _, isRef := n["$ref"]; isRef {
		described = node{"allOf": []node{n}} // this draft ignores whatever stands beside a reference
	}
	described["description"] = description
	return described
}

var (
	text    = node{"type": "string"}
	truth   = node{"type": "boolean"}
	whole   = node{"type": "integer"}
	number  = node{"type": "number"}
	texts   = either(text, list(text))
	formula = node{"type": []string{"string", "number", "boolean"}}
	cell    = either(formula, list(formula))
	rows    = list(list(cell))
	values  = node{"type": "object"}
)

func list(item node) node         { return node{"type": "array", "items": item} }
func named(value node) node       { return node{"type": "object", "additionalProperties": value} }
func either(choices ...node) node { return node{"anyOf": choices} }
func choice(words ...string) node { return node{"type": "string", "enum": words} }
func ref(definition string) node  { return node{"$ref": "#/definitions/" + definition} }

// suggest is any text, with some to offer.
func suggest(words ...string) node { return either(choice(words...), text) }

// section has the keys of all the sets, and no others.
func section(sets ...keys) node {
	all := keys{}
	for _, set := range sets {
		maps.Copy(all, set)
	}
	return node{"type": "object", "properties": all, "additionalProperties": false}
}
