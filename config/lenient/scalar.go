package lenient

import (
	"errors"
	"math/big"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Why a scalar is not a number. Each text completes a sentence that starts with the value.
var (
	errNotNumber = errors.New("is not a number")
	errNotFinite = errors.New("is not a finite number")
	errComma     = errors.New("has a comma that may be a decimal comma or may mark thousands")
)

// maxNumberLength keeps arithmetic on a number quick.
const maxNumberLength = 64

// Bool reads true, yes, on or 1, and their opposites.
func (n *Node) Bool() (value, ok bool) {
	switch Fold(n.Text) {
	case "true", "yes", "on", "1", "1.0":
		return true, true
	case "false", "no", "off", "0", "0.0":
		return false, true
	default:
		return false, false
	}
}

// Number reads a scalar exactly, quoted or not: 35, 35.0, 1/60, or 0,5 with a decimal comma.
// The error's text is a predicate, such as "is not a number".
func (n *Node) Number() (*big.Rat, error) {
	text := strings.ReplaceAll(strings.ReplaceAll(norm.NFKC.String(n.Text), "−", "-"), "⁄", "/")
	above, below, isFraction := strings.Cut(text, "/")
	number, err := decimal(above)
	if err != nil || !isFraction {
		return number, err
	}
	divisor, err := decimal(below)
	switch {
	case err != nil:
		return nil, err
	case divisor.Sign() == 0:
		return nil, errNotFinite
	default:
		return number.Quo(number, divisor), nil
	}
}

func decimal(text string) (*big.Rat, error) {
	text = strings.ToLower(strings.ReplaceAll(strings.TrimFunc(text, blank), "_", ""))
	if len(text) > maxNumberLength {
		return nil, errNotNumber
	}
	if len(text) > 2 && text[0] == '0' && strings.IndexByte("xob", text[1]) >= 0 {
		whole, err := strconv.ParseInt(text, 0, 64)
		if err != nil {
			return nil, errNotNumber
		}
		return big.NewRat(whole, 1), nil
	}
	whole, fraction, hasComma := strings.Cut(text, ",")
	if hasComma {
		text = whole + "." + fraction
	}
	// ParseFloat checks the form, and refuses an exponent that would take SetString long.
	rough, err := strconv.ParseFloat(text, 64)
	switch {
	case errors.Is(err, strconv.ErrRange), err == nil && strings.Contains(text, "n"):
		return nil, errNotFinite
	case err != nil:
		return nil, errNotNumber
	case hasComma && len(fraction) == 3 && whole != "0":
		return nil, errComma
	case rough == 0:
		return new(big.Rat), nil
	}
	if number, ok := new(big.Rat).SetString(text); ok {
		return number, nil
	}
	return nil, errNotNumber
}

// Elements reads a list. One scalar is a list of one.
func (n *Node) Elements() []*Node {
	if n.Kind == List {
		return n.Items
	}
	return []*Node{n}
}

// Words reads a list of names or numbers, which one scalar may also hold with commas between them.
func (n *Node) Words() []*Node {
	if n.Kind != Scalar {
		return n.Elements()
	}
	var words []*Node
	for text := range strings.SplitSeq(n.Text, ",") {
		word := *n
		word.Text = strings.TrimFunc(text, blank)
		if word.Text != "" {
			words = append(words, &word)
		}
	}
	return words
}
