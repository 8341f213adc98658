package page

import (
	"errors"
	"fmt"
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
	Half   bool // it takes half the width of the page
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

// valueAxis runs from zero to a round number above top.
func valueAxis(top float64) charts.ValueAxisOption {
	if top <= 0 {
		top = 1
	}
	step := math.Pow(10, math.Floor(math.Log10(top))-1)
	for _, factor := range []float64{2, 5, 10, 20} {
		if top/(step*factor) <= 6 {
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

// Bars adds a horizontal bar for each label. Several series are stacked.
func (p *Page) Bars(c Chart) {
	v := c.canvas()
	top := 0.0
	for i := range c.Labels {
		sum := 0.0
		for _, values := range v.values {
			if values[i] != charts.GetNullValue() {
				sum += values[i]
			}
		}
		top = max(top, sum)
	}
	// The library draws the first label at the bottom.
	slices.Reverse(v.labels)
	v.tips = v.tips[:0]
	for s, values := range v.values {
		slices.Reverse(values)
		for i, value := range slices.Backward(c.Series[s].Values) {
			if finite(value) {
				v.tips = append(v.tips, c.tip(c.Series[s].Name, c.Labels[i], value))
			}
		}
	}
	o := charts.NewBarChartOptionWithData(v.values)
	if len(v.values) == 1 {
		o.SeriesList[0].Label = charts.SeriesLabel{Show: charts.Ptr(true), ValueFormatter: digits, FontStyle: font(9)}
		top *= 1.15
	}
	legend, extra := v.legend()
	o.Theme, o.Padding, o.Title, o.Legend = v.theme, padding, v.title, legend
	o.Horizontal, o.StackSeries, o.BarSize = true, charts.Ptr(len(v.values) > 1), 0.7
	o.CategoryAxis = charts.CategoryAxisOption{Labels: v.labels, LabelCount: len(v.labels), LabelFontStyle: font(9.5)}
	o.ValueAxis = []charts.ValueAxisOption{valueAxis(top)}
	p.draw(v, 90+extra+26*len(v.labels), "path", func(painter *charts.Painter) error { return painter.BarChart(o) })
}

func (v *canvas) categoryAxis() charts.CategoryAxisOption {
	axis := charts.CategoryAxisOption{Labels: v.labels, LabelFontStyle: font(9.5), Title: label(v.Axis, 60), TitleFontStyle: font(9.5)}
	width := 0
	for _, l := range v.labels {
		width = max(width, len(v.labels)*(8+7*len(l)))
	}
	if width > v.width-80 {
		axis.LabelRotation = charts.DegreesToRadians(35)
	}
	if len(v.labels) <= v.width/26 {
		axis.LabelCount = len(v.labels)
	}
	return axis
}

// Columns adds a group of upright bars for each label.
func (p *Page) Columns(c Chart) {
	v := c.canvas()
	o := charts.NewBarChartOptionWithData(v.values)
	legend, extra := v.legend()
	o.Theme, o.Padding, o.Title, o.Legend = v.theme, padding, v.title, legend
	o.CategoryAxis, o.ValueAxis, o.BarMargin = v.categoryAxis(), []charts.ValueAxisOption{valueAxis(v.top)}, charts.Ptr(0.0)
	p.draw(v, 250+extra, "path", func(painter *charts.Painter) error { return painter.BarChart(o) })
}

// Lines adds a line for each series. The labels are evenly spaced.
func (p *Page) Lines(c Chart) {
	v := c.canvas()
	o := charts.NewLineChartOptionWithData(v.values)
	legend, extra := v.legend()
	o.Theme, o.Padding, o.Title, o.Legend = v.theme, padding, v.title, legend
	o.XAxis, o.YAxis = v.categoryAxis(), []charts.ValueAxisOption{valueAxis(v.top)}
	o.Symbol, o.LineStrokeWidth = charts.Symbol{Shape: charts.SymbolDot, Size: 4}, 2
	p.draw(v, 300+extra, "circle", func(painter *charts.Painter) error { return painter.LineChart(o) })
}

// HeatMap adds a row of cells for each series, darker for greater values.
func (p *Page) HeatMap(c Chart) {
	v := c.canvas()
	x := v.categoryAxis()
	o := charts.HeatMapOption{
		Theme: v.theme.WithSeriesColors([]charts.Color{charts.ParseColor("#2f94d0")}), Padding: padding, Title: v.title, Values: v.values,
		XAxis: charts.HeatMapAxis{Title: x.Title, TitleFontStyle: x.TitleFontStyle, Labels: x.Labels, LabelFontStyle: x.LabelFontStyle, LabelRotation: x.LabelRotation, LabelCount: x.LabelCount},
		YAxis: charts.HeatMapAxis{Labels: v.names, LabelCount: len(v.names), LabelFontStyle: font(9.5)},
	}
	if len(v.labels) <= v.width/60 {
		o.ValuesLabel = charts.SeriesLabel{Show: charts.Ptr(true), ValueFormatter: digits, FontStyle: font(9)}
	} else {
		o.Title.Subtext, o.Title.SubtextFontStyle = fmt.Sprintf("darker is greater, up to %s", digits(v.top)), font(9)
	}
	height := 120 + 26*len(v.names)
	if x.LabelRotation != 0 {
		height += 70
	}
	p.draw(v, height, "path", func(painter *charts.Painter) error { return painter.HeatMapChart(o) })
}
