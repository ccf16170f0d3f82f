package config

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"bitfall/arcade"
	"bitfall/config/lenient"
)

// This file has the fields that only one or two keys use.

const maxPINDigits = 12

// pin never repeats the value in a problem, as problems reach the screen.
func pin(target *string) field {
	allowed := fmt.Sprintf(`up to %d digits in quotes, or "" for none`, maxPINDigits)
	return field{
		read: store(target, func(n *lenient.Node) (string, problems) {
			digits := lenient.Fold(n.Text)
			if n.Kind != lenient.Scalar || len(digits) > maxPINDigits || strings.Trim(digits, "0123456789") != "" {
				return "", refuse(n, "this is not a PIN", "use "+allowed)
			}
			return digits, nil
		}),
		literal: func() string { return lenient.Quote(*target) },
		allowed: allowed,
		shape:   schema{Type: "string", Pattern: "^[0-9]*$", MaxLength: maxPINDigits},
	}
}

func initials(target *[]string) field {
	const allowed = "a list of initials, each of 1 to 3 characters"
	one := func(n *lenient.Node) (string, problems) {
		name := strings.ToUpper(strings.TrimSpace(n.Text))
		if length := utf8.RuneCountInString(name); length < 1 || length > 3 || strings.ContainsFunc(name, unicode.IsControl) {
			return "", refuseValue(n, "cannot be entered as initials", allowed)
		}
		return name, nil
	}
	return field{
		read:    store(target, func(n *lenient.Node) ([]string, problems) { return each(n.Words(), one) }),
		literal: func() string { return listLiteral(*target, lenient.Quote) },
		allowed: allowed,
		shape:   schema{Type: "array", Items: &schema{Type: "string", MaxLength: 3}},
	}
}

// modeList is a list of defined modes. The menu's has at least one, and none twice.
func modeList(target *[]string, defined []string, isMenu bool) field {
	read := func(n *lenient.Node) ([]string, problems) {
		var seen []int
		names, bad := each(n.Words(), func(item *lenient.Node) (string, problems) {
			i, bad := lookUp(item, "mode", defined)
			if bad != nil {
				return "", bad
			}
			if isMenu && slices.Contains(seen, i) {
				return "", refuse(item, item.String()+" is listed twice", "keep one of the two")
			}
			seen = append(seen, i)
			return defined[i], nil
		})
		if isMenu && len(names) == 0 {
			return nil, refuse(n, "there is no playable mode", "list at least one of "+oneOf(defined))
		}
		return names, bad
	}
	f := field{
		read:    store(target, read),
		literal: func() string { return listLiteral(*target, lenient.Quote) },
		allowed: "a list of modes",
		shape:   schema{Type: "array", Items: new(openChoice(defined)), UniqueItems: isMenu},
	}
	if isMenu {
		f.allowed, f.shape.MinItems = "a list of one or more modes", 1
	}
	return f
}

func pageList(target *[]arcade.Screen) field {
	var names []string
	for page := arcade.ScreenTitle; page.Attract(); page++ {
		names = append(names, page.String())
	}
	allowed := "a list of one or more of " + oneOf(mapped(names, lenient.Quote))
	return field{
		read: store(target, func(n *lenient.Node) ([]arcade.Screen, problems) {
			if len(n.Words()) == 0 {
				return nil, refuse(n, "the attract show has no page", "use "+allowed)
			}
			return each(n.Words(), func(item *lenient.Node) (arcade.Screen, problems) {
				i, bad := lookUp(item, "page", names)
				return arcade.Screen(i), bad
			})
		}),
		literal: func() string { return listLiteral(mapped(*target, arcade.Screen.String), lenient.Quote) },
		allowed: allowed,
		shape:   schema{Type: "array", Items: &schema{Enum: rawLiterals(mapped(names, lenient.Quote))}, MinItems: 1},
	}
}

func aspect(target *arcade.Ratio) field {
	const (
		allowed  = `"auto", or a width and a height such as "4:3"`
		mostOdd  = 8
		maxTerms = 10_000
	)
	return field{
		read: store(target, func(n *lenient.Node) (arcade.Ratio, problems) {
			text := lenient.Fold(strings.ReplaceAll(n.Text, " ", ""))
			if text == "auto" {
				return arcade.Ratio{}, nil
			}
			shape, err := (&lenient.Node{Text: strings.NewReplacer(":", "/", "x", "/").Replace(text)}).Number()
			if err != nil {
				return arcade.Ratio{}, refuseValue(n, "is not a shape", allowed)
			}
			if wide, _ := shape.Float64(); wide < 1.0/mostOdd || wide > mostOdd {
				return arcade.Ratio{}, refuseValue(n, "is out of range", fmt.Sprintf(`a shape from "1:%d" to "%[1]d:1"`, mostOdd))
			}
			width, height := simplest(shape, maxTerms)
			return arcade.Ratio{Width: int(width), Height: int(height)}, nil
		}),
		literal: func() string {
			if *target == (arcade.Ratio{}) {
				return lenient.Quote("auto")
			}
			return lenient.Quote(fmt.Sprintf("%d:%d", target.Width, target.Height))
		},
		allowed: allowed,
		shape:   schema{Type: "string", Pattern: "^(auto|[0-9]+:[0-9]+)$"},
	}
}

// theme is a built-in theme, or a folder. A relative one starts from dir.
func theme(target *arcade.Theme, dir string) field {
	names := arcade.BuiltInThemes()
	allowed := strings.Join(mapped(names, lenient.Quote), ", ") + " or the path of a folder"
	return field{
		read: store(target, func(n *lenient.Node) (arcade.Theme, problems) {
			if i := indexFolded(names, n.Text); i >= 0 {
				return arcade.Theme{Name: names[i]}, nil
			}
			written, bad := pathText(n, allowed)
			return arcade.Theme{Name: written, Dir: themeDir(written, dir)}, bad
		}),
		literal: func() string { return lenient.Quote(target.Name) },
		allowed: allowed,
		shape:   openChoice(names),
	}
}

// checkTheme tells a slip for a built-in theme from a folder that is not there yet, which is no error.
func checkTheme(t arcade.Theme, n *lenient.Node) problems {
	near, ok := nearest(t.Name, arcade.BuiltInThemes())
	if n == nil || t.Dir == "" || !ok || strings.Contains(t.Name, "/") || len(t.Name) > len(near)+1 || exists(t.Dir) {
		return nil
	}
	return refuse(n, "unknown theme "+n.String(),
		fmt.Sprintf("did you mean %q? For a folder, write %q", near, "./"+t.Name))
}

// pathText reads a path. Its backslashes divide folders, and are never escapes.
func pathText(n *lenient.Node, allowed string) (string, problems) {
	literal := *n
	if strings.ContainsFunc(n.Text, unicode.IsControl) && n.Escaped != "" {
		literal.Text = strings.ReplaceAll(n.Escaped, `\\`, `\`)
	}
	if _, bad := oneLine(&literal, allowed); bad != nil {
		return "", bad
	}
	path := strings.ReplaceAll(strings.TrimSpace(literal.Text), `\`, "/")
	switch {
	case path == "":
		return "", refuseValue(n, "is empty", allowed)
	case len(path) > 2 && path[1:3] == ":/":
		return "", refuse(n, "this is a Windows path, with a drive letter and backslashes",
			`give the folder's place on the cabinet, or beside this file, with forward slashes: "themes/mine"`)
	default:
		return path, nil
	}
}

func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		return filepath.Join(home, path[1:])
	}
	return path
}

func absolute(path, dir string) string {
	path = expandHome(path)
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
