package report

import (
	"fmt"
	"math"
)

// A Reproduction is a paper's figures beside the model's.
type Reproduction struct {
	Rows []Figure `json:"rows"`
}

// A Figure is one cell of one of a paper's tables.
type Figure struct {
	Table     string  `json:"table"`
	Row       string  `json:"row"`
	Column    string  `json:"column"`
	Published float64 `json:"published"`
	Measured  float64 `json:"measured"`
	Fitted    bool    `json:"fitted"` // it was used to set a parameter
}

// Error returns by what fraction the measured figure exceeds the published one.
func (f *Figure) Error() float64 { return f.Measured/f.Published - 1 }

// MeanError returns the mean absolute error of the figures that were not fitted, and their number.
func (r *Reproduction) MeanError() (mean float64, figures int) {
	for _, f := range r.Rows {
		if !f.Fitted {
			mean += math.Abs(f.Error())
			figures++
		}
	}
	return mean / float64(figures), figures
}

// Verdict sums up the errors in a sentence.
func (r *Reproduction) Verdict() string {
	mean, figures := r.MeanError()
	if figures == 0 {
		return fmt.Sprintf("all %d figures were used for fitting", len(r.Rows))
	}
	return fmt.Sprintf("%d of %d figures were used for fitting; the mean error of the other %d is %v", len(r.Rows)-figures, len(r.Rows), figures, Percent(mean))
}

// Table returns a row for each figure.
func (r *Reproduction) Table() *Table {
	t := &Table{Header: []string{"table", "row", "column", "published", "measured", "error", "fitted"}, Data: r}
	for _, f := range r.Rows {
		verb, fitted := "%.0f", "no"
		if f.Published < 20 {
			verb = "%.2f"
		}
		if f.Fitted {
			fitted = "yes"
		}
		t.Add(Text(f.Table), Text(f.Row), Text(f.Column), Number(f.Published, verb), Number(f.Measured, verb), Percent(f.Error()), Text(fitted))
	}
	return t
}
