package table

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/rules/source"
)

// IsBlank reports whether a cell's text means "empty": nothing, or one dash of any kind.
func IsBlank(text string) bool {
	r, size := utf8.DecodeRuneInString(text)
	return text == "" || size == len(text) && (r == '−' || unicode.Is(unicode.Dash, r))
}

func trueMinus(number string) string {
	number = narrow(number)
	if r, size := utf8.DecodeRuneInString(number); unicode.Is(unicode.Dash, r) {
		return "−" + number[size:]
	}
	return number
}

// cell reads one cell as its column's type.
func (r *decoder) cell(c *Cell, v *source.Value, column *Column) {
	c.Pos, c.Typed = v.Pos, strings.TrimSpace(v.Text)
	switch {
	case column.Secret && r.Public:
		c.Typed = ""
	case column.Type == ListOf:
		r.list(c, v)
	case v.Kind == source.Array && (column.Type == Any || column.Type == Text):
		r.plainList(c, v, column)
	case v.Kind == source.Array || v.Kind == source.Table:
		r.d.Errorf(v.Pos, "wrong-type", "a cell cannot be %s here", v.Kind).
			Hintf(`a list of names needs its column's type to be "list of" a table; otherwise write one text`)
		r.Whole = false
	case IsBlank(c.Typed):
	case v.Kind == source.Bool && column.Type == Any:
		c.Kind, c.Number = IsBool, v.Number
		c.Text = doc.Literal(map[bool]string{true: "yes", false: "no"}[v.Number != 0], v.Pos)
	case column.Prose:
		c.Kind = IsText
		c.SetBlocks(doc.ParseBlocks(v.Text, v.Pos, r.d))
	default:
		r.typed(c, v, column)
	}
}

// plainList reads a list of texts or numbers, which prints with commas between.
func (r *decoder) plainList(c *Cell, v *source.Value, column *Column) {
	c.Kind, c.more = IsTexts, &details{}
	var typed []string
	var texts []doc.Text
	for _, value := range v.Items {
		var item Cell
		if value.Kind == source.Array || value.Kind == source.Table {
			r.d.Errorf(value.Pos, "wrong-type", "a list in a cell holds texts and numbers, not %s", value.Kind)
		} else if r.cell(&item, value, &Column{Type: column.Type}); item.Kind != IsEmpty {
			c.more.items, typed, texts = append(c.more.items, item), append(typed, item.Typed), append(texts, item.Text)
		}
	}
	c.Typed, c.Text = strings.Join(typed, ", "), doc.Join(", ", texts...)
}

func (r *decoder) typed(c *Cell, v *source.Value, column *Column) {
	c.Kind, c.Text = IsText, r.texts.ParseInline(c.Typed, v.Pos, r.d)
	plain := c.Text.Plain()
	// tidy changes how a cell prints, unless it holds mixed styles.
	tidy := func(text string) {
		if len(c.Text) == 1 {
			c.Text[0].Text = text
		}
	}
	wrong := func(wanted, hint string) {
		r.d.Errorf(v.Pos, "wrong-type", "the column %q holds %s, and %q is not that", column.Head.Plain(), wanted, plain).Hintf("%s", hint)
	}
	switch column.Type {
	case Text:
	case Any, Number, Signed, Weight:
		n, ok := ParseNumber(plain)
		if column.Type == Weight {
			n, ok = ParseNumber(strings.TrimSuffix(plain, "%"))
		}
		if v.Kind == source.Integer || v.Kind == source.Float {
			if n, ok = v.Number, true; strings.ContainsAny(plain, "_xobeE") {
				plain = FormatNumber(n)
			}
		}
		switch {
		case column.Type == Weight && (!ok || n <= 0):
			wrong("weights above zero", "a row with weight 3 comes up three times as often as one with weight 1")
			r.Whole = false
		case ok && column.Type == Signed:
			c.Kind, c.Number = IsNumber, n
			tidy(FormatSigned(n))
		case ok:
			c.Kind, c.Number = IsNumber, n
			tidy(trueMinus(plain))
		case column.Type != Any:
			wrong("numbers", `write a number such as 2, -1, 1.5 or "1,200", or "-" for none`)
		}
	case Money:
		if n, ok := r.Coins.Parse(plain); ok {
			c.Kind, c.Number = IsMoney, n
		} else if len(r.Coins) == 0 {
			wrong("money", "name the coins under [money] in book.toml, as in cp = 1 and sp = 10")
		} else {
			wrong("money", `write an amount with its coin, or "-" for none; the coins are `+diag.Join(r.Coins.Names(), "and"))
		}
	case Dice:
		if e := r.readDice(plain, v.Pos); e != nil {
			c.Kind, c.more = IsDice, &details{dice: e}
			tidy(e.String())
		}
	case Ranges:
		if span, ok := r.readRange(plain, v.Pos, true); ok {
			c.Kind, c.more = IsRange, &details{span: span}
			tidy(span.String())
		}
	case RowOf, ListOf:
		c.more = &details{names: []pending{{plain, v.Pos}}}
	}
}

// list reads a cell that names any number of rows: a list, or one name alone.
func (r *decoder) list(c *Cell, v *source.Value) {
	c.Kind, c.more = IsList, &details{}
	items := v.Items
	if v.Kind != source.Array {
		items = []*source.Value{v}
	}
	var typed []string
	for _, item := range items {
		name := strings.TrimSpace(item.Text)
		if item.Kind == source.Array || item.Kind == source.Table {
			r.d.Errorf(item.Pos, "wrong-type", "a row's name must be text, not %s", item.Kind)
		} else if !IsBlank(name) {
			if len(typed) > 0 {
				c.Text = append(c.Text, doc.Run{Text: ", ", Pos: item.Pos})
			}
			text := doc.ParseInline(name, item.Pos, r.d)
			c.Text, typed = append(c.Text, text...), append(typed, name)
			c.more.names = append(c.more.names, pending{text.Plain(), item.Pos})
		}
	}
	c.Typed = strings.Join(typed, ", ")
}
