package foundry

import (
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
)

// ParseYAML is ParseJSON for the form in which Foundry modules keep their tables' sources.
func ParseYAML(s *raw.Source) *Pack {
	pack := newPack(s)
	if pack == nil {
		return nil
	}
	decoder := yaml.NewDecoder(strings.NewReader(s.File.Text))
	for {
		var node yaml.Node
		var typed json.RawMessage
		err := decoder.Decode(&node)
		if errors.Is(err, io.EOF) {
			return pack
		} else if err == nil {
			typed, err = asJSON(&node)
		}
		if err != nil {
			s.D.Errorf(s.File.At(0, 0), "syntax", "this YAML cannot be read: %s", strings.TrimPrefix(err.Error(), "yaml: "))
			return nil
		}
		pack.addValue(typed, s.File.Line(node.Line), 0)
	}
}

func asJSON(node *yaml.Node) (json.RawMessage, error) {
	if hasAlias(node) {
		return nil, errors.New("it uses aliases, which Foundry's files do not")
	}
	quoteKeys(node)
	var value any
	if err := node.Decode(&value); err != nil {
		return nil, err
	}
	typed, err := json.Marshal(value)
	if err != nil {
		return nil, errors.New("it has a number such as .inf, which Foundry's files do not")
	}
	return typed, nil
}

// hasAlias reports whether a few bytes could stand for a great many.
func hasAlias(n *yaml.Node) bool {
	return n.Kind == yaml.AliasNode || slices.ContainsFunc(n.Content, hasAlias)
}

// quoteKeys makes a text of each key such as 1 or true, since JSON has no other kind.
func quoteKeys(n *yaml.Node) {
	for i, inner := range n.Content {
		if n.Kind == yaml.MappingNode && i%2 == 0 && inner.Kind == yaml.ScalarNode && inner.Tag != "!!merge" {
			inner.Tag = "!!str"
		}
		quoteKeys(inner)
	}
}
