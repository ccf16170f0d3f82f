package operator

import (
	"slices"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/text"
)

// maxPoints is the most that the editor offers. A smoother curve is thinned, once a point is moved.
const maxPoints = 40

// curveEditor is the page that moves the points of one mode's gravity. Other modes on that curve are left alone.
type curveEditor struct {
	editor
	name     string
	selected int
}

func curveEditorEntry(e editor, name string) menu.Entry {
	entry := menu.Link("curve.title", "curve.help", (&curveEditor{editor: e, name: name}).page)
	if len(e.Current().Mode(name).Points) > 0 {
		entry.Value = text.New("curve.edited")
	}
	return entry
}

func (c *curveEditor) page() *menu.Page {
	return &menu.Page{Title: text.New("curve.title"), Entries: c.entries, Decorate: c.decorate}
}

// shown is the mode without its difficulty, so that a point stands where its figures say.
func (c *curveEditor) shown() *model.Mode {
	mode := *c.Current().Mode(c.name)
	mode.Difficulty = model.NormalDifficulty
	mode.SetGravity(c.Current().Curves)
	return &mode
}

// points are the mode's own or, until one is moved, each change of speed that its games can meet.
func (c *curveEditor) points() []model.GravityPoint {
	mode := c.shown()
	if len(mode.Points) > 0 {
		return slices.Clone(mode.Points)
	}
	from, to := levelsReached(mode)
	points := []model.GravityPoint{{Level: from, Speed: mode.Rules.Gravity.At(from).Speed}}
	for _, pace := range mode.Rules.Gravity {
		if pace.Level > from && (to == 0 || pace.Level <= to) && pace.Speed != points[len(points)-1].Speed {
			points = append(points, model.GravityPoint{Level: pace.Level, Speed: pace.Speed})
		}
	}
	if len(points) <= maxPoints {
		return points
	}
	thinned := make([]model.GravityPoint, maxPoints)
	for i := range thinned {
		thinned[i] = points[i*(len(points)-1)/(maxPoints-1)]
	}
	return thinned
}

func (c *curveEditor) entries() []menu.Entry {
	if c.Current().Mode(c.name) == nil {
		return nil
	}
	points := c.points()
	c.selected = min(c.selected, len(points)-1)
	point := points[c.selected]
	pick := menu.Entry{
		Key: "curve.point", Help: text.New("curve.point_help"), Move: c.move,
		Label:  text.New("curve.point", text.Count(c.selected+1), text.Number("all", len(points))),
		Value:  text.New("curve.place", text.Digits("level", point.Level), text.Phrase("speed", c.speedOf(point))),
		Adjust: func(step int) { c.selected = controls.Wrap(c.selected+step, len(points)) },
	}
	// For the two switches in the coin door, which have no left and right to pick a point with.
	next := menu.Action("curve.next", "curve.point_help", func() menu.Outcome {
		pick.Adjust(1)
		return menu.Outcome{}
	})
	if len(c.Current().Mode(c.name).Points) == 0 {
		return []menu.Entry{pick, next}
	}
	return []menu.Entry{pick, next, menu.Confirmed("curve.undo", "curve.undo_help", func() { c.setPoints(nil) })}
}

func (c *curveEditor) speedOf(point model.GravityPoint) text.Message {
	l, rowsATick := c.Current().Language(), float64(point.Speed.Rows)/float64(point.Speed.Ticks)
	if rowsATick >= 1 {
		return text.New("chart.gravity", text.Word("rows", l.Decimal(rowsATick, 1)))
	}
	return text.New("curve.rows_a_second", text.Word("rows", l.Decimal(rowsATick*engine.TicksPerSecond, 1)))
}

func (c *curveEditor) decorate(_ *text.Language, m *model.Menu) {
	if c.Current().Mode(c.name) != nil {
		plot(c.shown(), m)
		m.Plot.Points, m.Plot.Selected = c.points(), c.selected
	}
}

// move keeps a point between its neighbours, and within the levels that the mode reaches.
func (c *curveEditor) move(right, up int) {
	points := c.points()
	low, high := levelsReached(c.shown())
	if high == 0 {
		high = engine.MaxLevel
	}
	if c.selected > 0 {
		low = points[c.selected-1].Level + 1
	}
	if c.selected+1 < len(points) {
		high = points[c.selected+1].Level - 1
	}
	point := &points[c.selected]
	before := *point
	if level := point.Level + right; low <= level && level <= high {
		point.Level = level
	}
	point.Speed = nextSpeed(point.Speed, up)
	if *point != before {
		c.setPoints(points)
	}
}

func (c *curveEditor) setPoints(points []model.GravityPoint) {
	c.Edit(func(s *model.Settings) {
		if mode := s.Mode(c.name); mode != nil {
			mode.Points = points
			mode.SetGravity(s.Curves)
		}
	})
}

// nextSpeed is the nearest round speed that is faster, or slower. It goes round at the ends, like every other value.
func nextSpeed(speed engine.Speed, step int) engine.Speed {
	if step == 0 {
		return speed
	}
	var round []engine.Speed
	for _, ticks := range []int64{120, 90, 75, 60, 48, 40, 30, 24, 20, 15, 12, 10, 8, 6, 5, 4, 3, 2} {
		round = append(round, engine.Speed{Rows: 1, Ticks: ticks})
	}
	for _, rows := range []int64{1, 2, 3, 5, 10, engine.MaxRowsPerTick} {
		round = append(round, engine.Speed{Rows: rows, Ticks: 1})
	}
	if step < 0 {
		slices.Reverse(round)
	}
	beyond := func(s engine.Speed) bool { return int64(step)*(s.Rows*speed.Ticks-speed.Rows*s.Ticks) > 0 }
	return round[max(slices.IndexFunc(round, beyond), 0)]
}
