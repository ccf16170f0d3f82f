package host

import (
	"encoding/json"
	"strconv"

	"bitfall/arcade"
	"bitfall/arcade/engine"
)

// line is a JSON object being appended to a buffer. Unlike a marshalled struct it leaves no garbage.
type line []byte

func appendEvent(text []byte, tick int64, event *arcade.Event) []byte {
	l := begin(text, tick)
	switch event.Kind {
	case arcade.EventScreen:
		l = l.word("event", "screen").word("screen", event.Screen.String())
	case arcade.EventCoin:
		l = l.word("event", "coin").number("slot", event.Slot).number("credits", event.Credits)
	case arcade.EventService:
		l = l.word("event", "service").number("credits", event.Credits)
	case arcade.EventStart:
		l = l.word("event", "start").player(event).text("mode", event.Mode).flag("demo", event.Demo)
	case arcade.EventLock:
		l = l.word("event", "lock").player(event).points("cells", event.Cells[:]).flag("demo", event.Demo)
	case arcade.EventClear:
		l = l.word("event", "clear").player(event).number("lines", event.Lines).flag("demo", event.Demo)
	case arcade.EventGameOver:
		l = l.word("event", "gameover").player(event).number("score", event.Score).flag("demo", event.Demo)
		l = l.ifSet("id", event.ID).ifSet("place", int64(event.Place))
	case arcade.EventNamed:
		l = l.word("event", "named").player(event).key("id").digits(event.ID).text("name", event.Name)
		l = l.number("rank", event.Rank).number("today_rank", event.TodayRank)
	case arcade.EventLamp:
		l = l.word("event", "lamp").player(event).word("state", lampState(event.Lamp))
	case arcade.EventMeter:
		l = l.word("event", "meter").number("slot", event.Slot).key("count").digits(event.Count)
	case arcade.EventLockout:
		l = l.word("event", "lockout").flag("on", event.On)
	case arcade.EventSound:
		return text
	}
	return l.end()
}

func appendDropped(text []byte, tick int64, count int) []byte {
	return begin(text, tick).word("event", "dropped").number("count", count).end()
}

func lampState(lamp arcade.Lamp) string {
	return [...]string{arcade.LampOff: "off", arcade.LampBlink: "blink", arcade.LampOn: "on"}[lamp]
}

func begin(text []byte, tick int64) line { return line(text).raw(`{"tick":`).digits(tick) }

func (l line) end() []byte { return l.raw("}\n") }

func (l line) raw(text string) line { return append(l, text...) }

func (l line) digits(value int64) line { return strconv.AppendInt(l, value, 10) }

func (l line) key(name string) line { return l.raw(`,"`).raw(name).raw(`":`) }

func (l line) number(name string, value int) line { return l.key(name).digits(int64(value)) }

func (l line) ifSet(name string, value int64) line {
	if value == 0 {
		return l
	}
	return l.key(name).digits(value)
}

func (l line) flag(name string, value bool) line { return strconv.AppendBool(l.key(name), value) }

func (l line) player(event *arcade.Event) line { return l.number("player", event.Seat+1) }

// word adds one of our own names, which need no escaping.
func (l line) word(name, value string) line { return l.key(name).raw(`"`).raw(value).raw(`"`) }

// text adds a string that the operator chose.
func (l line) text(name, value string) line {
	quoted, _ := json.Marshal(value) // Every string can be marshalled.
	return append(l.key(name), quoted...)
}

func (l line) points(name string, points []engine.Point) line {
	l = l.key(name).raw("[")
	for i, point := range points {
		if i > 0 {
			l = l.raw(",")
		}
		l = l.raw("[").digits(int64(point.X)).raw(",").digits(int64(point.Y)).raw("]")
	}
	return l.raw("]")
}
