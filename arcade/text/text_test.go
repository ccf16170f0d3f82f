package text

import (
	"strings"
	"testing"

	"golang.org/x/text/language"
)

func russian(t *testing.T) *Language {
	t.Helper()
	messages := catalogue{}
	if err := messages.read([]byte(`
		number.group = " "
		builtin.mode.sprint.title = "Спринт"
		[price.coins]
		one = "{count} монета"
		few = "{count} монеты"
		other = "{count} монет"`)); err != nil {
		t.Fatal(err)
	}
	return translation(language.Russian, messages)
}

func TestMessagesAreWorded(t *testing.T) {
	var english *Language
	ru := russian(t)
	for _, c := range []struct{ got, want string }{
		{english.Say("price.coins", Count(1)), "1 COIN"},
		{english.Say("price.coins", Count(0)), "0 COINS"},
		{english.Say("price.coins", Count(-1234567)), "-1,234,567 COINS"},
		{ru.Say("price.coins", Count(21)), "21 монета"},
		{ru.Say("price.coins", Count(1003)), "1 003 монеты"},
		{ru.Say("price.coins", Count(11)), "11 монет"},
		{ru.Say("pause.resume"), "RESUME"},
		{ru.Name("Sprint"), "Спринт"},
		{ru.Name("Happy hour"), "Happy hour"},
		{english.Say("handicap.tag", Word("seat", "1P"), Digits("steps", 2026)), "1P +2026"},
		{ru.Say("viewer.speed", Phrase("speed", New("price.coins", Count(2)))), "SPEED 2 монеты"},
		{Verbatim("{text} {count}").String(), "{text} {count}"},
		{english.Say("viewer.speed", Count(1)), "SPEED {speed}"},
		{english.Render(Message{}), ""},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestThePseudoLanguageKeepsOnlyItsPlaceholdersInLatin(t *testing.T) {
	got := Pseudo().Say("viewer.speed", Word("speed", "abc"))
	if rest, ok := strings.CutSuffix(got, " abc"); !ok || strings.ContainsAny(rest, "SPED") || rest == "" {
		t.Errorf("got %q", got)
	}
}

func TestABadCatalogueIsRefused(t *testing.T) {
	for content, want := range map[string]string{"a.b = 1": "a.b is not text", `taken = "x"`: "taken is defined twice"} {
		if err := (catalogue{"taken": {}}).read([]byte(content)); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", content, err, want)
		}
	}
}

func TestWordingOnTheFrameLoopAllocatesNothing(t *testing.T) {
	var line Line
	buffer := make([]byte, 0, 64)
	if n := testing.AllocsPerRun(10, func() {
		buffer = English().Append(buffer[:0], "price.coins", Count(len(buffer)*1000))
		line.Say(nil, "price.coins", Count(3))
	}); n > 0 {
		t.Errorf("%v allocations", n)
	}
}
