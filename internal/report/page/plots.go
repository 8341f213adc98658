package page

import (
	"math"
	"slices"

	"github.com/go-analyze/charts"
)

// Bars adds a horizontal bar for each label. Several series are stacked.
func (p *Page) Bars(c Chart) {
	v := c.reversed().canvas() // the library draws the first label at the bottom
	top := max(v.longestStack(), c.Least)
	if len(v.values) == 1 {
		top *= 1.15 // for the labels
	}
	axis := valueAxis(top, min(float64(v.width/130), 6))
	// It also starts a stacked axis 1 below the least value, so that is made too small to see.
	zoom := 1e9 / *axis.Max
	*axis.Max, axis.ValueFormatter = 1e9, func(n float64) string { return digits(max(math.Round(n/10)*10, 0) / zoom) }
	for _, values := range v.values {
		for i, value := range values {
			if value != charts.GetNullValue() {
				values[i] = min(value*zoom, 1e9)
			}
		}
	}
	o := charts.NewBarChartOptionWithData(v.values)
	if len(v.values) == 1 {
		o.SeriesList[0].Label = charts.SeriesLabel{Show: charts.Ptr(true), ValueFormatter: axis.ValueFormatter, FontStyle: font(9)}
	}
	legend, extra := v.legend()
	o.Theme, o.Padding, o.Title, o.Legend = v.theme, padding, v.title, legend
	o.Horizontal, o.StackSeries, o.BarSize = true, charts.Ptr(len(v.values) > 1), 0.7
	o.CategoryAxis = charts.CategoryAxisOption{Labels: v.labels, LabelCount: len(v.labels), LabelFontStyle: font(9.5)}
	o.ValueAxis = []charts.ValueAxisOption{axis}
	p.draw(v, 90+extra+26*len(v.labels), "path", func(painter *charts.Painter) error { return painter.BarChart(o) })
}

func (c Chart) reversed() *Chart {
	c.Labels, c.Series = slices.Clone(c.Labels), slices.Clone(c.Series)
	slices.Reverse(c.Labels)
	for i := range c.Series {
		c.Series[i].Values = slices.Clone(c.Series[i].Values)
		slices.Reverse(c.Series[i].Values)
	}
	return &c
}

func (v *canvas) longestStack() (longest float64) {
	for i := range v.labels {
		sum := 0.0
		for _, values := range v.values {
			if values[i] != charts.GetNullValue() {
				sum += values[i]
			}
		}
		longest = max(longest, sum)
	}
	return longest
}

func (v *canvas) categoryAxis() charts.CategoryAxisOption {
	axis := charts.CategoryAxisOption{Labels: v.labels, LabelFontStyle: font(9.5), Title: label(v.Axis, 60), TitleFontStyle: font(9.5)}
	room, each := v.width-80, 8+7*longest(v.labels)
	switch axis.LabelCount = len(v.labels); {
	case 26*len(v.labels) > room:
		axis.LabelCount = max(room/(2*each), 2)
	case each*len(v.labels) > room:
		axis.LabelRotation = charts.DegreesToRadians(35)
	}
	return axis
}

// Columns adds a group of upright bars for each label.
func (p *Page) Columns(c Chart) {
	v := c.canvas()
	o := charts.NewBarChartOptionWithData(v.values)
	legend, extra := v.legend()
	o.Theme, o.Padding, o.Title, o.Legend = v.theme, padding, v.title, legend
	o.CategoryAxis, o.ValueAxis, o.BarMargin = v.categoryAxis(), []charts.ValueAxisOption{valueAxis(v.top, 6)}, charts.Ptr(0.0)
	p.draw(v, 250+extra, "path", func(painter *charts.Painter) error { return painter.BarChart(o) })
}

// Lines adds a line for each series. The labels are evenly spaced.
func (p *Page) Lines(c Chart) {
	v := c.canvas()
	o := charts.NewLineChartOptionWithData(v.values)
	legend, extra := v.legend()
	o.Theme, o.Padding, o.Title, o.Legend = v.theme, padding, v.title, legend
	o.XAxis, o.YAxis = v.categoryAxis(), []charts.ValueAxisOption{valueAxis(v.top, 6)}
	o.Symbol.Shape, o.LineStrokeWidth = charts.SymbolDot, 2
	for i := range o.SeriesList { // later dots are smaller, so that equal series all show
		o.SeriesList[i].Symbol = charts.Symbol{Shape: charts.SymbolDot, Size: 3 + float64(len(o.SeriesList)-1-i)*min(1.5, 6/float64(len(o.SeriesList)))}
	}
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
		o.Title.Text += "; darker is greater, up to " + digits(v.top)
	}
	height := 120 + 26*len(v.names)
	if x.LabelRotation != 0 {
		height += 70
	}
	p.draw(v, height, "path", func(painter *charts.Painter) error { return painter.HeatMapChart(o) })
}
