package figures

import (
	"strconv"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/text"
)

// room is where a value is written, on the stack.
type room [48]byte

func (p panel) add(name text.ID, value []byte) *model.Gauge {
	g := &p.Figures.Gauges[p.Figures.GaugeCount]
	p.Figures.GaugeCount++
	g.Name = p.language.Say(name)
	g.Value.Set(value)
	return g
}

func bar(g *model.Gauge, done, whole int) { g.Done, g.Whole = done, whole }

func (p panel) word(name text.ID, value string) *model.Gauge {
	var r room
	return p.add(name, append(r[:0], value...))
}

// count is a number that is never grouped, and quantity one that is.
func (p panel) count(name text.ID, n int) *model.Gauge {
	var r room
	return p.add(name, strconv.AppendInt(r[:0], int64(n), 10))
}

func (p panel) quantity(name text.ID, n int) *model.Gauge {
	var r room
	return p.add(name, p.language.AppendNumber(r[:0], n))
}

// outOf is 3/5, over a bar.
func (p panel) outOf(name text.ID, done, whole int) *model.Gauge {
	var r room
	g := p.add(name, p.language.Append(r[:0], "number.out_of", text.Digits("done", done), text.Digits("whole", whole)))
	bar(g, done, whole)
	return g
}

// decimal writes 205 as 2.05.
func (p panel) decimal(name text.ID, n int) *model.Gauge {
	var r room
	return p.add(name, twoDigits(strconv.AppendInt(r[:0], int64(n/100), 10), p.language.Say("number.decimal"), n%100))
}

func (p panel) clock(name text.ID, ticks int, shown precision) *model.Gauge {
	var r room
	return p.add(name, p.appendClock(r[:0], ticks, shown))
}

func (p panel) appendClock(dst []byte, ticks int, shown precision) []byte {
	seconds, rest := ticks/engine.TicksPerSecond, ticks%engine.TicksPerSecond
	value := twoDigits(strconv.AppendInt(dst, int64(seconds/60), 10), ":", seconds%60)
	if shown == hundredths {
		value = twoDigits(value, p.language.Say("number.decimal"), rest*100/engine.TicksPerSecond)
	}
	return value
}

// twoDigits appends a separator and a number under 100.
func twoDigits(dst []byte, separator string, n int) []byte {
	return append(append(dst, separator...), byte('0'+n/10), byte('0'+n%10))
}
