// Package spreadsheet keeps users' text from being run by the program that opens a CSV file.
package spreadsheet

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"strings"
	"sync"
)

// Where the decimal sign is a comma, a spreadsheet starts a cell after a semicolon too.
var formulaStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(^|[;\t\r\n])([\s\pZ\pC"]*[=+\-@＝＋－＠])`)
})

// AsText puts an apostrophe before whatever a spreadsheet would run as a formula.
func AsText(cell string) string {
	if cell = formulaStart().ReplaceAllString(cell, "$1'$2"); strings.IndexAny(cell, "\t\r") == 0 {
		return "'" + cell
	}
	return cell
}

// File is rows as CSV, with each cell AsText. Without its byte order mark, Excel garbles names that are not ASCII.
func File(rows [][]string) []byte {
	for _, row := range rows {
		for i, cell := range row {
			row[i] = AsText(cell)
		}
	}
	file := bytes.NewBufferString("\ufeff")
	_ = csv.NewWriter(file).WriteAll(rows) // a buffer never fails
	return file.Bytes()
}
