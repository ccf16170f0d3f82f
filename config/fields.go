package config

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"bitfall/arcade"
	"bitfall/config/lenient"
)

// A field is a type of value, bound to the variable that holds it.
type field struct {
	// read sets the variable, or leaves it alone and says why.
	read func(*lenient.Node) problems
	// literal is the variable's value, in a form that is both JSON and TOML and that read accepts.
	literal func() string
	// tableLiteral, if set, is the value in TOML, for one that may be a table. literal is then only JSON.
	tableLiteral func() string
	// allowed says in words what read accepts, and shape says it to an editor.
	allowed string
	shape   schema
}

func listLiteral[T any](items []T, literal func(T) string) string {
	return "[" + strings.Join(mapped(items, literal), ", ") + "]"
}

func mapped[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// store makes a field's read out of a parser.
func store[T any](target *T, parse func(*lenient.Node) (T, problems)) func(*lenient.Node) problems {
	return func(n *lenient.Node) problems {
		value, bad := parse(n)
		if bad == nil {
			*target = value
		}
		return bad
	}
}

// each parses every item, so that all their problems are found at once.
func each[T any](items []*lenient.Node, parse func(*lenient.Node) (T, problems)) (values []T, bad problems) {
	for _, item := range items {
		value, found := parse(item)
		values, bad = append(values, value), append(bad, found...)
		if len(bad) > maxProblems {
			break
		}
	}
	return values, bad
}

func toggle(target *bool) field {
	const allowed = "true or false"
	return field{
		read: store(target, func(n *lenient.Node) (bool, problems) {
			if value, ok := n.Bool(); ok {
				return value, nil
			}
			return false, refuseValue(n, "is neither on nor off", allowed)
		}),
		literal: func() string { return strconv.FormatBool(*target) },
		allowed: allowed,
		shape:   schema{Type: "boolean"},
	}
}

// span is a range of numbers, with both ends included.
type span struct{ low, high int }

func (s span) String() string { return fmt.Sprintf("from %d to %d", s.low, s.high) }

func (s span) schema(kind string) schema {
	return schema{Type: kind, Minimum: &s.low, Maximum: &s.high}
}

func (s span) number(n *lenient.Node, allowed string) (*big.Rat, problems) {
	number, err := n.Number()
	switch {
	case err != nil:
		return nil, refuseValue(n, err.Error(), allowed)
	case number.Cmp(big.NewRat(int64(s.low), 1)) < 0 || number.Cmp(big.NewRat(int64(s.high), 1)) > 0:
		return nil, refuseValue(n, "is out of range", allowed)
	default:
		return number, nil
	}
}

func (s span) whole(n *lenient.Node) (int, problems) {
	allowed := "a whole number " + s.String()
	number, bad := s.number(n, allowed)
	switch {
	case bad != nil:
		return 0, bad
	case number.IsInt():
		return int(number.Num().Int64()), nil
	case strings.Contains(n.Text, ","):
		return 0, refuseValue(n, "has a decimal comma, and is not whole", allowed)
	default:
		return 0, refuseValue(n, "is not whole", allowed)
	}
}

func whole(target *int, low, high int) field {
	s := span{low, high}
	return field{
		read:    store(target, s.whole),
		literal: func() string { return strconv.Itoa(*target) },
		allowed: "a whole number " + s.String(),
		shape:   s.schema("integer"),
	}
}

// wholeIn is a number that the operator menu can set too, within the same range.
func wholeIn(target *int, r arcade.Range) field {
	if r.Step == 1 {
		return whole(target, r.Low, r.High)
	}
	var choices []int
	for n := r.Low; n <= r.High; n += r.Step {
		choices = append(choices, n)
	}
	return wholeAmong(target, choices...)
}

// wholeAmong is a number with few choices.
func wholeAmong(target *int, choices ...int) field {
	names := mapped(choices, strconv.Itoa)
	f := whole(target, 0, 0)
	f.allowed, f.shape = oneOf(names), schema{Type: "integer", Enum: rawLiterals(names)}
	f.read = store(target, func(n *lenient.Node) (int, problems) {
		value, bad := span{choices[0], choices[len(choices)-1]}.whole(n)
		if bad != nil || !slices.Contains(choices, value) {
			return 0, refuseValue(n, "is not allowed", oneOf(names))
		}
		return value, nil
	})
	return f
}

// wholes is a list of numbers whose length is within count.
func wholes(get func() []int, set func([]int), count, values span) field {
	allowed := fmt.Sprintf("a list of up to %d whole numbers %v", count.high, values)
	if count.low == count.high {
		allowed = fmt.Sprintf("a list of %d whole numbers %v", count.high, values)
	}
	return field{
		read: func(n *lenient.Node) problems {
			numbers, bad := each(n.Words(), values.whole)
			if bad == nil && (len(numbers) < count.low || len(numbers) > count.high) {
				bad = refuse(n, fmt.Sprintf("the list's length is %d", len(numbers)), "use "+allowed)
			}
			if bad == nil {
				set(numbers)
			}
			return bad
		},
		literal: func() string { return listLiteral(get(), strconv.Itoa) },
		allowed: allowed,
		shape:   schema{Type: "array", Items: new(values.schema("integer")), MinItems: count.low, MaxItems: count.high},
	}
}

// row is a list of numbers that fills an array.
func row(target []int, low, high int) field {
	return wholes(func() []int { return target }, func(numbers []int) { copy(target, numbers) },
		span{len(target), len(target)}, span{low, high})
}

// scaled is a number that is kept as a count of smaller units, so many to each one.
func scaled[T time.Duration | int](target *T, each T, low, high int) field {
	s := span{low, high}
	allowed := "a number " + s.String()
	return field{
		read: store(target, func(n *lenient.Node) (T, problems) {
			number, bad := s.number(n, allowed)
			if bad != nil {
				return 0, bad
			}
			return T(rounded(number.Mul(number, big.NewRat(int64(each), 1)))), nil
		}),
		literal: func() string { return strconv.FormatFloat(float64(*target)/float64(each), 'f', -1, 64) },
		allowed: allowed,
		shape:   s.schema("number"),
	}
}

// rounded is the whole number nearest to one that is not negative.
func rounded(number *big.Rat) int64 {
	raised := new(big.Rat).Add(number, big.NewRat(1, 2))
	return new(big.Int).Quo(raised.Num(), raised.Denom()).Int64()
}

// choice is an enumeration, whose names are in the order of its values.
func choice[T ~uint8](target *T, what string, names ...string) field {
	return field{
		read: store(target, func(n *lenient.Node) (T, problems) {
			i, bad := lookUp(n, what, names)
			if on, isToggle := n.Bool(); bad != nil && isToggle && slices.Contains(names, "off") {
				i, bad = slices.Index(names, map[bool]string{false: "off", true: "on"}[on]), nil
			}
			return T(i), bad
		}),
		literal: func() string { return lenient.Quote(names[*target]) },
		allowed: oneOf(mapped(names, lenient.Quote)),
		shape:   schema{Type: "string", Enum: rawLiterals(mapped(names, lenient.Quote))},
	}
}

// prose is one line of the operator's own words.
func prose(target *string, limit int) field {
	allowed := fmt.Sprintf("text of up to %d characters", limit)
	return field{
		read: store(target, func(n *lenient.Node) (string, problems) {
			text, bad := oneLine(n, allowed)
			if length := utf8.RuneCountInString(text); length > limit {
				return "", refuse(n, fmt.Sprintf("the text is %d characters long", length), "use "+allowed)
			}
			return text, bad
		}),
		literal: func() string { return lenient.Quote(*target) },
		allowed: allowed,
		shape:   schema{Type: "string", MaxLength: limit},
	}
}

// oneLine reads free text. Line breaks, tabs and no-break spaces become plain spaces.
func oneLine(n *lenient.Node, allowed string) (string, problems) {
	text := norm.NFC.String(n.Text)
	for _, gap := range []string{"\r\n", "\n", "\t", "\u00a0"} {
		text = strings.ReplaceAll(text, gap, " ")
	}
	text = strings.TrimSpace(text)
	switch {
	case n.Kind != lenient.Scalar, n.Bare && (text == "true" || text == "false"):
		return "", refuseValue(n, "is not text", allowed+", in quotes")
	case n.Cut:
		return "", refuse(n, "the text is unquoted, so it is unclear where it ends and a comment starts", "put it in quotes")
	case !strings.ContainsFunc(text, unicode.IsControl):
		return text, nil
	case n.Escaped != "":
		return "", refuse(n, "a backslash in double quotes makes a control character", "put the text in 'single quotes'")
	default:
		return "", refuseValue(n, "has a control character", allowed)
	}
}
