package main

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/spf13/cobra"
)

// addForce gives a command that writes files its --force.
func addForce(c *cobra.Command, force *bool) {
	c.Flags().BoolVar(force, "force", false, "replace files that rulepress did not write, or that were edited since")
}

// chooseSeed makes up a seed, short enough to retype, unless --seed gave one.
func chooseSeed(c *cobra.Command, seed *uint64) (chosen bool) {
	if chosen = !c.Flags().Changed("seed"); chosen {
		*seed = 1 + rand.Uint64N(999_999)
	}
	return chosen
}

// parseSets reads the values of --set.
func parseSets(sets []string) (map[string]string, error) {
	values := map[string]string{}
	for _, set := range sets {
		name, value, ok := strings.Cut(set, "=")
		name = strings.TrimSpace(name)
		if !ok || name == "" {
			return nil, usageError(fmt.Sprintf("--set takes a name and a value, as in level=3, not %q", set))
		}
		if _, twice := values[name]; twice {
			return nil, usageError(fmt.Sprintf("--set gives %q twice", name))
		}
		values[name] = strings.TrimSpace(value)
	}
	return values, nil
}
