package text

import "encoding/json"

// sentArg is an Arg as it travels to a hub. At most one of its values is set, and with none it is an empty word.
type sentArg struct {
	Name   string   `json:"name"`
	Word   string   `json:"word,omitempty"`
	Number *int     `json:"number,omitempty"`
	Digits *int     `json:"digits,omitempty"`
	Phrase *Message `json:"phrase,omitempty"`
}

// MarshalJSON lets a Message be worded on another machine, in its reader's language.
func (a Arg) MarshalJSON() ([]byte, error) {
	sent := sentArg{Name: a.name}
	switch a.kind {
	case wordArg:
		sent.Word = a.word
	case numberArg:
		sent.Number = &a.number
	case digitsArg:
		sent.Digits = &a.number
	case messageArg:
		sent.Phrase = &a.message
	}
	return json.Marshal(sent)
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (a *Arg) UnmarshalJSON(data []byte) error {
	var sent sentArg
	if err := json.Unmarshal(data, &sent); err != nil {
		return err
	}
	switch {
	case sent.Number != nil:
		*a = Number(sent.Name, *sent.Number)
	case sent.Digits != nil:
		*a = Digits(sent.Name, *sent.Digits)
	case sent.Phrase != nil:
		*a = Phrase(sent.Name, *sent.Phrase)
	default:
		*a = Word(sent.Name, sent.Word)
	}
	return nil
}
