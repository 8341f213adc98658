package sweep

import (
	"cmp"

	"github.com/herago/herago/internal/report/page"
)

// Page returns charts of the results, and their table.
func (r *Results) Page() *page.Page {
	g := &page.Grid{
		Title: cmp.Or(r.title, "Sweep"), Settings: r.settings(),
		Figures: []page.Measure{{Name: "time", Unit: "s"}, {Name: "energy", Unit: "J"}, {Name: "migrations"}},
	}
	for _, run := range r.Runs {
		row := page.Row{Settings: r.values(run)}
		if f := run.Figures; f != nil {
			row.Figures = []float64{f.Seconds, f.EnergyJoules, float64(f.Migrations)}
		}
		if run.Status != OK || run.Figures == nil {
			row.Error = cmp.Or(run.Error, string(run.Status))
		}
		g.Rows = append(g.Rows, row)
	}
	return page.Sweep(g)
}
