package namelist

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// table is a text cut into cells, without its blank rows.
type table struct {
	rows [][]string
	// typed says that its cells were divided as in a sentence, with a space after each comma.
	typed bool
	// joiner goes between two cells that make one name.
	joiner string
}

func split(text string) table {
	text = strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n", "\u2028", "\n").Replace(text)
	// Excel reads and some programs write this first line.
	if first, rest, _ := strings.Cut(text, "\n"); len(first) == len("sep=;") && strings.HasPrefix(first, "sep=") {
		return table{rows: cut(rest, first[len("sep="):]), joiner: " "}
	}
	for _, dividers := range []string{"\t", ";；", ",，、"} {
		if t := (table{rows: cut(text, dividers), joiner: " "}); t.width() > 1 && !numberedWith(t.rows, text) {
			t.typed = dividers != "\t" && (strings.Contains(text, dividers[:1]+" ") || strings.Contains(text, "、"))
			if t.typed {
				t.joiner = dividers[:1] + " "
			}
			return t
		}
	}
	return table{rows: cut(text, "\t"), joiner: " "}
}

// numberedWith reports whether the only divider is that of Chinese numbering, as in "1、".
func numberedWith(rows [][]string, text string) bool {
	return strings.Count(text, "、") == len(rows) && isNumbering(rows[0][0])
}

// cut is not encoding/csv, which takes a stray quote to open a cell and swallows the lines after it.
func cut(text, dividers string) (rows [][]string) {
	var row []string
	for text += "\n"; text != ""; {
		cell, rest := firstCell(text, dividers+"\n")
		end, size := utf8.DecodeRuneInString(rest)
		row, text = append(row, Clean(cell)), rest[size:]
		if end == '\n' {
			if len(filled(row)) > 0 {
				rows = append(rows, row)
			}
			row = nil
		}
	}
	return rows
}

// firstCell cuts a text, which ends in one of ends, before the one that ends its first cell.
func firstCell(text, ends string) (cell, rest string) {
	for _, quotes := range [][2]string{{`"`, `"`}, {"“", "”"}} {
		inside, quoted := strings.CutPrefix(strings.TrimLeft(text, " "), quotes[0])
		for at := 0; quoted; {
			next := strings.Index(inside[at:], quotes[1])
			if next < 0 {
				break
			}
			at += next + len(quotes[1])
			if strings.HasPrefix(inside[at:], `"`) {
				at++
			} else if rest = strings.TrimLeft(inside[at:], " "); strings.IndexAny(rest, ends) == 0 {
				return strings.ReplaceAll(inside[:at-len(quotes[1])], `""`, `"`), rest
			} else {
				break
			}
		}
	}
	end := strings.IndexAny(text, ends)
	return text[:end], text[end:]
}

func (t table) width() (width int) {
	for _, row := range t.rows {
		width = max(width, len(row))
	}
	return width
}

// isProse reports whether the rows are lines of a list that was typed with commas, and not one player each.
func (t table) isProse() bool {
	return t.typed && t.width() > 2 &&
		!slices.ContainsFunc(filled(slices.Concat(t.rows...)), func(cell string) bool { return !isText(cell) })
}

// textColumns is the first column that is mostly text, and the next if that is too: a given name and a family name.
// In a typed list, any text after a comma is part of the name.
func (t table) textColumns() (columns []int) {
	for column := range t.width() {
		text, other := 0, 0
		for _, row := range t.rows {
			switch {
			case column >= len(row) || row[column] == "":
			case isText(row[column]):
				text++
			default:
				other++
			}
		}
		if text > 0 && text >= other && (columns == nil || len(columns) == 1 && columns[0] == column-1) {
			columns = append(columns, column)
		}
	}
	if columns == nil {
		return []int{t.width() - 1}
	}
	return columns
}

// headedColumns reports whether a row is a header, in any of the cabinet's languages, and which columns it names as
// the player's. A tag is better than a name, since it is what the player wants to be called.
func headedColumns(row []string) (columns []int, isHeader bool) {
	column := func(titles string) int {
		return slices.IndexFunc(row, func(cell string) bool {
			cell = strings.Trim(strings.ToLower(strings.NewReplacer("_", " ", "-", " ").Replace(cell)), " :：*?")
			return slices.Contains(strings.Split(titles, "|"), cell)
		})
	}
	tag := column("tag|gamertag|gamer tag|short gamertag|nickname|handle|alias|username|display name|apodo|pseudo|" +
		"spitzname|ニックネーム|닉네임|昵称")
	//nolint:misspell // these are headings in other languages
	name := column("name|names|player|players|player name|full name|your name|entrant|entrants|participant|" +
		"participants|nombre|nombres|jugador|jugadores|participante|participantes|nom|noms|joueur|joueurs|namen|spieler|" +
		"teilnehmer|nome|nomes|jogador|jogadores|名前|氏名|お名前|プレイヤー|プレイヤー名|参加者|이름|성명|플레이어|선수|참가자|" +
		"姓名|名字|玩家|选手")
	given := column("first name|firstname|first|given name|prénom|vorname|名")
	family := column("last name|lastname|last|surname|family name|apellido|apellidos|nom de famille|nachname|sobrenome|姓")
	switch {
	case tag >= 0:
		return []int{tag}, true
	case given >= 0 && family >= 0 && row[family] == "姓":
		return []int{family, given}, true
	case given >= 0:
		return []int{given, max(family, name)}, true
	case name >= 0 || family >= 0:
		return slices.DeleteFunc([]int{name, family}, func(column int) bool { return column < 0 }), true
	default:
		return nil, column("#|no.|nr.|seed|email|e mail|email address|timestamp|phone|team") >= 0
	}
}
