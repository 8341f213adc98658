package page

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-analyze/charts"
	"github.com/herago/herago/internal/report"
)

// Okabe and Ito's colours, which readers with any common colour blindness can tell apart, then a grey.
const (
	palette = "#0072b2 #e69f00 #009e73 #cc79a7 #d55e00 #56b4e9 #f0e442 #cccccc"
	colours = 8
)

// A Chart is series of values over labels. NaN is a value that is missing.
type Chart struct {
	Title  string
	Unit   string // "s" and "J" get a prefix
	Axis   string // what the labels are values of; may be empty
	Labels []string
	Series []Series
	Least  float64 // the axis of Bars reaches at least this
	Half   bool    // it takes half the width of the page
}

// A Series has a value for each label of its Chart.
type Series struct {
	Name   string
	Values []float64
}

// A canvas is a Chart as it is drawn: in its prefixed unit, with labels that fit.
type canvas struct {
	*Chart
	width  int
	theme  charts.ColorPalette
	title  charts.TitleOption
	labels []string
	names  []string
	values [][]float64
	tips   []string // of the marks, in the order in which they are drawn
	top    float64  // the greatest value
}

func font(size float64) charts.FontStyle {
	return charts.FontStyle{FontSize: size, FontColor: charts.ParseColor("#222222")}
}

func label(text string, most int) string { return shorten(report.Printable(text), most) }

func (c *Chart) canvas() *canvas {
	v := &canvas{Chart: c, width: 1120}
	if c.Half {
		v.width = 550
	}
	theme := charts.ThemeOption{
		BackgroundColor: charts.ColorWhite, TextColor: charts.ParseColor("#222222"),
		AxisStrokeColor: charts.ParseColor("#888888"), AxisSplitLineColor: charts.ParseColor("#e4e4e4"),
	}
	for colour := range strings.FieldsSeq(palette) {
		theme.SeriesColors = append(theme.SeriesColors, charts.ParseColor(colour))
	}
	v.theme = charts.MakeTheme(theme)
	scale, unit := c.prefix()
	v.title = charts.TitleOption{Text: label(c.Title, v.width/8-8), FontStyle: font(11)}
	if unit != "" {
		v.title.Text += " (" + unit + ")"
	}
	for _, l := range c.Labels {
		v.labels = append(v.labels, label(l, min(v.width/15, 48)))
	}
	for _, s := range c.Series {
		values := make([]float64, len(s.Values))
		for i, value := range s.Values {
			if values[i] = charts.GetNullValue(); finite(value) {
				values[i], v.top = value*scale, max(v.top, value*scale)
				v.tips = append(v.tips, c.tip(s.Name, c.Labels[i], value))
			}
		}
		v.names, v.values = append(v.names, label(s.Name, 48)), append(v.values, values)
	}
	return v
}

func finite(n float64) bool { return !math.IsNaN(n) && !math.IsInf(n, 0) }

func (c *Chart) prefixed() bool { return c.Unit == "s" || c.Unit == "J" }

// prefix returns the unit in which the greatest value is at least 1, and how many of them make one.
func (c *Chart) prefix() (scale float64, unit string) {
	top := 0.0
	for _, s := range c.Series {
		for _, value := range s.Values {
			if finite(value) {
				top = max(top, value)
			}
		}
	}
	scale, unit = 1, c.Unit
	for _, prefix := range []string{"m", "µ", "n"} {
		if c.prefixed() && top > 0 && top*scale < 1 {
			scale, unit = scale*1000, prefix+c.Unit
		}
	}
	return scale, unit
}

func (c *Chart) tip(series, at string, value float64) string {
	text := strings.TrimSpace(digits(value) + " " + c.Unit)
	if c.prefixed() {
		text = report.Quantity(value, c.Unit).String()
	}
	if c.Axis != "" {
		at = c.Axis + " " + at
	}
	if series != "" {
		text = label(series, longestName) + ": " + text
	}
	return label(at, longestName) + "\n" + text
}

// digits writes a number to four significant digits, or as a whole number.
func digits(n float64) string {
	if math.Abs(n) >= 1000 && math.Abs(n) < 1e15 {
		return report.Count(int64(math.Round(n))).String()
	}
	return strconv.FormatFloat(n, 'g', 4, 64)
}

func (v *canvas) legend() (legend charts.LegendOption, height int) {
	if !slices.ContainsFunc(v.names, func(name string) bool { return name != "" }) {
		return charts.LegendOption{Show: charts.Ptr(false)}, 0
	}
	width := 0
	for _, name := range v.names {
		width += 60 + 7*len(name)
	}
	return charts.LegendOption{
		SeriesNames: v.names, FontStyle: font(9.5), Offset: charts.OffsetStr{Left: "left", Top: "22"},
		OverlayChart: charts.Ptr(false), Padding: charts.NewBoxEqual(2),
	}, 24 * (1 + width/v.width)
}

// valueAxis runs from zero to a round number above top, in at most so many steps.
func valueAxis(top, most float64) charts.ValueAxisOption {
	if top <= 0 {
		top = 1
	}
	step := math.Pow(10, math.Floor(math.Log10(top))-1)
	for _, factor := range []float64{2, 2.5, 5, 10, 20, 25} {
		if top/(step*factor) <= most {
			step *= factor
			break
		}
	}
	steps := math.Ceil(top / step)
	return charts.ValueAxisOption{
		Min: charts.Ptr(0.0), Max: charts.Ptr(steps * step), LabelCount: int(steps) + 1,
		LabelFontStyle: font(9.5), ValueFormatter: digits, SplitLineShow: charts.Ptr(true),
	}
}

var padding = charts.NewBox(10, 10, 30, 10)

// draw adds a chart whose marks are the last elements with a tag, one for each tip.
func (p *Page) draw(v *canvas, height int, tag string, paint func(*charts.Painter) error) {
	if len(v.tips) == 0 {
		return
	}
	painter := charts.NewPainter(charts.PainterOptions{OutputFormat: charts.ChartOutputSVG, Width: v.width, Height: height, Theme: v.theme})
	err := paint(painter)
	svg, encodeErr := painter.Bytes()
	p.err = errors.Join(p.err, err, encodeErr)
	class := "chart"
	if v.Half {
		class += " half"
	}
	p.figure(class, v.Title, string(svg), struct {
		Tag  string   `json:"tag"`
		Tips []string `json:"tips"`
	}{tag, v.tips})
}
