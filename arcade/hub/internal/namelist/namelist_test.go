package namelist_test

import (
	"slices"
	"strings"
	"testing"

	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/namelist"
)

func TestListsAsTheyCome(t *testing.T) {
	for _, c := range []struct{ text, names, header, unused string }{
		{"", "", "", ""},
		{"Red\nBlue Two\n", "Red|Blue Two", "", ""},
		{"\ufeffName\r\n\r\n Red \r\n\u00a0\r\nBlue\u200e\r\nred\r\n", "Red|Blue|red", "Name", ""},
		{"Red\rBlue", "Red|Blue", "", ""},
		{"Red, Blue, Green", "Red|Blue|Green", "", ""},
		{"Red;Blue", "Red|Blue", "", ""},
		{"Name\tRed\tBlue\t\n", "Red|Blue", "Name", ""},
		{"Red, Blue, Green,\nGray, Pink", "Red|Blue|Green|Gray|Pink", "", ""},
		{"赤、青、緑", "赤|青|緑", "", ""},
		{"1、红\n2、蓝", "红|蓝", "", ""},
		{"1. Red\n2) Blue\n#3 Green\n4 - Gray\n- Pink\n• Teal", "Red|Blue|Green|Gray|Pink|Teal", "", ""},
		{"1 Red\n2 Blue\n3.Green", "Red|Blue|Green", "", ""},
		{"99 Red\n2Blue\n1337\nGreen", "99 Red|2Blue|1337|Green", "", ""},
		{"1\tRed\n2\t1337\n3\t\n", "Red|1337", "", ""},
		{"1\tRed\tOne\n2\tBlue\t\n", "Red One|Blue", "", ""},
		{"One, Red\nBlue\nTwo, Green", "One, Red|Blue|Two, Green", "", ""},
		{"Name\nOne, Red\nBlue", "One, Red|Blue", "Name", ""},
		{`"One, Red"` + "\n" + `"The ""Blue"""` + "\n“Green”", `One, Red|The "Blue"|Green`, "", ""},
		{"\"Red\" One\n\"Blue\nGreen", `"Red" One|"Blue|Green`, "", ""},
		{"#,Name,Paid\n1,\"One, Red\",yes\n2,Blue,\n,,\n", "One, Red|Blue", "#|Name|Paid", "yes"},
		{"sep=;\nNachname;Vorname\nEins;Rot\nZwei;Blau", "Rot Eins|Blau Zwei", "Nachname|Vorname", ""},
		{"Nom;Prénom\nUn;Rouge", "Rouge Un", "Nom|Prénom", ""},
		{"Name\tTag\nRed One\tr1\nBlue Two\t", "r1|Blue Two", "Name|Tag", "Red One"},
		{
			"Timestamp,Who are you?,Email\n1/2/2026 9:00 PM,Red,r@example.com\n1/2/2026,Blue,",
			"Red|Blue", "Timestamp|Who are you?|Email", "1/2/2026 9:00 PM|r@example.com|1/2/2026",
		},
		{"Red,r@example.com", "Red", "", "r@example.com"},
		{"이름\n빨강\nأزرق\nЗелёный\nE\u0301\n=1+1\n<b>\n🟥", "빨강|أزرق|Зелёный|É|=1+1|<b>|🟥", "이름", ""},
		{"Player", "Player", "", ""},
	} {
		list := namelist.Parse(c.text)
		got := []string{strings.Join(list.Names, "|"), strings.Join(list.Header, "|"), strings.Join(list.Unused, "|")}
		if want := []string{c.names, c.header, c.unused}; !slices.Equal(got, want) {
			t.Errorf("%q:\n got %q\nwant %q", c.text, got, want)
		}
	}
}

func TestNoWordIsLostUnsaid(t *testing.T) {
	marks := []string{"\t", ",", ", ", ";", "\n", "\r\n", `"`, `""`, " ", "1. ", "2", "Name", "、", "“", "”", "\xff"}
	for seed := range 2000 {
		dice, text := engine.Random(seed), ""
		var words []string
		for i := range dice.Below(24) {
			if dice.Below(3) == 0 {
				words = append(words, "w"+string(rune('a'+i)))
				text += words[len(words)-1]
			}
			text += marks[dice.Below(len(marks))]
		}
		list := namelist.Parse(text)
		all := strings.Join(slices.Concat(list.Names, list.Header, list.Unused), "|")
		for _, word := range words {
			if !strings.Contains(all, word) {
				t.Fatalf("%q lost %q: %q", text, word, list)
			}
		}
	}
}
