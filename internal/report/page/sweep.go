package page

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/herago/herago/internal/report"
)

// A Grid is the results of a sweep.
type Grid struct {
	Title    string
	Settings []string // their names; runs that differ only in "seed" are averaged
	Figures  []Measure
	Rows     []Row
}

// A Measure is a figure that each run has.
type Measure struct {
	Name, Unit string // the unit is "s", "J" or empty
}

// A Row is one run of a Grid.
type Row struct {
	Settings []string
	Figures  []float64 // may be nil if the run failed
	Error    string    // why it did; it is then left out of the charts
}

// An axis is a setting that varies.
type axis struct {
	column  int
	name    string
	values  []string
	numeric bool
}

// More than these would not be readable.
const (
	maxCharts = 24 // of each figure
	maxValues = 200
)

// Sweep returns the page of a sweep. For each figure it draws lines along a
// numeric setting, or else a heat map, for each combination of the other settings.
func Sweep(g *Grid) *Page {
	ran := slices.DeleteFunc(slices.Clone(g.Rows), func(r Row) bool { return r.Error != "" })
	p := New(g.Title, fmt.Sprintf("A sweep of %v runs. All times are simulated.", report.Count(int64(len(g.Rows)))))
	if failed := len(g.Rows) - len(ran); failed > 0 {
		p.Warning("%v of the runs failed. The charts show only the others.", report.Count(int64(failed)))
	}
	x, y, rest := g.layout()
	if len(x.values) > maxValues || len(y.values) > maxValues {
		p.Warning("Thinned out: a chart shows at most %d values of a setting, evenly spaced.", maxValues)
		x.thin()
		y.thin()
	}
	facets := groups(ran, func(r Row) string { return describe(r, rest) })
	if len(facets) > maxCharts {
		p.Warning("Thinned out: there are charts for the first %d of %d combinations of settings.", maxCharts, len(facets))
		facets = facets[:maxCharts]
	}
	for figure, measure := range g.Figures {
		p.Heading(measure.Name)
		for _, rows := range facets {
			c := Chart{Title: cmp.Or(describe(rows[0], rest), measure.Name), Unit: measure.Unit, Axis: x.name, Labels: x.values}
			c.Series, c.Half = means(rows, figure, x, y), len(facets) > 1 && x.numeric && len(x.values) <= 8
			switch {
			case x.numeric && len(y.values) < colours && !(y.numeric && len(y.values) > 3):
				p.Lines(c)
			case len(y.values) == 1:
				p.Bars(c)
			default:
				p.HeatMap(c)
			}
		}
	}
	if seed := slices.Index(g.Settings, "seed"); seed >= 0 && len(g.axis(seed).values) > 1 {
		p.Note("Each point is the mean over the seeds.")
	}
	p.Heading("The runs")
	p.Table(g.table())
	return p
}

func (g *Grid) axis(column int) axis {
	a := axis{column: column, name: g.Settings[column], numeric: true}
	for _, rows := range groups(g.Rows, func(r Row) string { return r.Settings[column] }) {
		value := rows[0].Settings[column]
		// A quantity such as 20ms counts, and keeps the order of the plan.
		_, err := strconv.ParseFloat(strings.TrimRight(value, "pnuµms "), 64)
		a.values, a.numeric = append(a.values, value), a.numeric && err == nil
	}
	number := func(value string) float64 {
		n, err := strconv.ParseFloat(value, 64)
		if err != nil {
			return math.NaN()
		}
		return n
	}
	if !slices.ContainsFunc(a.values, func(value string) bool { return math.IsNaN(number(value)) }) {
		slices.SortStableFunc(a.values, func(x, y string) int { return cmp.Compare(number(x), number(y)) })
	}
	return a
}

// layout picks the settings for the two axes of each chart; the rest tell charts apart.
func (g *Grid) layout() (x, y axis, rest []axis) {
	for column, name := range g.Settings {
		if a := g.axis(column); len(a.values) > 1 && name != "seed" {
			rest = append(rest, a)
		}
	}
	// Programs differ most in scale, so they are the first to get charts of their own.
	merit := func(a axis) int {
		switch {
		case a.numeric:
			return len(g.Rows) + len(a.values)
		case a.name == "program":
			return 0
		}
		return len(a.values)
	}
	slices.SortStableFunc(rest, func(a, b axis) int { return cmp.Compare(merit(b), merit(a)) })
	none := axis{column: -1, values: []string{""}}
	for len(rest) < 2 {
		rest = append(rest, none)
	}
	x, y = rest[0], rest[1]
	if !x.numeric && y.column >= 0 && longest(x.values) > longest(y.values) { // long names read best down the side
		x, y = y, x
	}
	return x, y, rest[2:]
}

func longest(values []string) (n int) {
	for _, value := range values {
		n = max(n, len(value))
	}
	return n
}

func (a *axis) thin() {
	if n := len(a.values); n > maxValues {
		for i := range maxValues {
			a.values[i] = a.values[i*(n-1)/(maxValues-1)]
		}
		a.values = a.values[:maxValues]
	}
}

func (a *axis) index(r Row) int {
	if a.column < 0 {
		return 0
	}
	return slices.Index(a.values, r.Settings[a.column])
}

// label writes one of the axis's values so that it makes sense alone.
func (a *axis) label(value string) string {
	if a.numeric {
		return a.name + "=" + value
	}
	return value
}

func describe(r Row, axes []axis) string {
	var parts []string
	for _, a := range axes {
		parts = append(parts, a.label(r.Settings[a.column]))
	}
	return strings.Join(parts, ", ")
}

// means returns a series along x for each value of y.
func means(rows []Row, figure int, x, y axis) []Series {
	series, counts := make([]Series, len(y.values)), make([]float64, len(x.values)*len(y.values))
	for j, value := range y.values {
		series[j] = Series{y.label(value), make([]float64, len(x.values))}
	}
	for _, r := range rows {
		if i, j := x.index(r), y.index(r); i >= 0 && j >= 0 {
			series[j].Values[i] += r.Figures[figure]
			counts[j*len(x.values)+i]++
		}
	}
	for cell, count := range counts {
		series[cell/len(x.values)].Values[cell%len(x.values)] /= count
	}
	return series
}

func (g *Grid) table() *report.Table {
	t := &report.Table{Header: slices.Clone(g.Settings)}
	for _, measure := range g.Figures {
		t.Header = append(t.Header, measure.Name)
	}
	t.Header = append(t.Header, "result")
	for _, r := range g.Rows {
		var row []report.Cell
		for _, value := range r.Settings {
			row = append(row, report.Text(value))
		}
		for i, measure := range g.Figures {
			value := math.NaN()
			if i < len(r.Figures) {
				value = r.Figures[i]
			}
			if measure.Unit == "" && value == math.Trunc(value) {
				row = append(row, report.Count(int64(value)))
			} else if measure.Unit == "" {
				row = append(row, report.Number(value, "%.4g"))
			} else {
				row = append(row, report.Quantity(value, measure.Unit))
			}
		}
		t.Add(append(row, report.Text(cmp.Or(r.Error, "ok")))...)
	}
	return t
}
