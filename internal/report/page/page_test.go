package page_test

import (
	"bytes"
	"context"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/herago/herago/cores"
	"github.com/herago/herago/internal/oracle"
	"github.com/herago/herago/internal/report"
	"github.com/herago/herago/internal/report/page"
	"github.com/herago/herago/internal/report/timeline"
)

const (
	firstSpan = `document.querySelector(".timeline .spans")`
	firstTick = `document.querySelector(".timeline .ticks")`
	// The greatest of the first chart's marks, which are its last shapes.
	greatestMark = `(figure => [...figure.querySelectorAll(dataOf(figure).tag)].slice(-dataOf(figure).tips.length).reduce((a, b) =>
		b.getBBox().width * b.getBBox().height >= a.getBBox().width * a.getBBox().height ? b : a))(document.querySelector(".chart"))`
)

// checkCharts does what holds for every page. The greatest mark of its first chart must have a tip with some parts.
func (b tab) checkCharts(tip ...string) {
	b.Helper()
	b.contains("the tip of a mark", b.hover(greatestMark), append(tip, "\n")...)
	b.zoom(".chart", "viewBox")
	if n := evaluate[int](b, `document.querySelectorAll("b").length`); n != 0 {
		b.Errorf("%d names became markup", n)
	}
	if !evaluate[bool](b, `[...document.querySelectorAll("figure svg")].every(svg => {
		const text = svgText(svg);
		return new DOMParser().parseFromString(text, "image/svg+xml").querySelector("parsererror") === null && !/NaN|undefined|Infinity/.test(text);
	})`) {
		b.Error("a drawing would not be saved as sound SVG")
	}
}

func (b tab) checkTimeline(lane string) {
	b.Helper()
	b.contains("the tip of a span", b.hover(firstSpan), "on "+lane)
	b.zoom(".timeline", "data-view")
}

func (b tab) text() string { return evaluate[string](b, `document.querySelector("main").innerText`) }

func write(t *testing.T, p *page.Page) string {
	path := filepath.Join(t.TempDir(), "page.html")
	if err := report.WriteFile(path, func(w io.Writer) error { return p.Write(w, "herago sweep plan.toml") }); err != nil {
		t.Fatal(err)
	}
	return path
}

func pageOf(t *testing.T, code int, command string, args ...string) string {
	path := filepath.Join(t.TempDir(), "page.html")
	herago(t, code, append([]string{command, "--report", path}, args...)...)
	return path
}

func TestPagesInABrowser(t *testing.T) {
	browser, crowd := startBrowser(t), program(t, "Crowd")
	t.Run("run-1", func(t *testing.T) {
		b := open(t, browser, pageOf(t, 0, "run", crowd, "1", "96"))
		b.checkTimeline("")
		b.checkCharts(markup, "compute")
		b.contains("the tip of a migration", b.hover(firstTick), markup, "from ppe0 to spe0", "why: its score is above the threshold", "call: Crowd.")
		b.contains("the page", b.text(), "threshold 0.15", "Crowd.scramble", "Energy", "herago run --report", "Crowd.java 1 96")
	})
	for name, machine := range map[string]string{"run-160": "ps3", "run-160-cores": "cyclops64"} {
		t.Run(name, func(t *testing.T) {
			b := open(t, browser, pageOf(t, 0, "run", "--machine", machine, "--scheduler", "adaptive", crowd, "160", "3"))
			b.checkTimeline("")
			b.checkCharts()
			b.contains("the page", b.text(), "mean of the other 149")
		})
	}
	for _, threads := range []string{"1", "160"} {
		rounds := map[string]string{"1": "64", "160": "2"}[threads]
		t.Run("compare-"+threads, func(t *testing.T) {
			b := open(t, browser, pageOf(t, 0, "compare", "--machine", "ps3", "--machine", "cyclops64", "--scheduler", "static", "--scheduler", "adaptive", crowd, threads, rounds))
			b.checkTimeline("ppe0")
			b.checkCharts("static on ")
		})
		t.Run("mix-"+threads, func(t *testing.T) {
			b := open(t, browser, pageOf(t, 0, "mix", "--scheduler", "adaptive", page.Command(crowd, threads, rounds), page.Command(program(t, "Misplaced"))))
			b.checkTimeline("")
			b.checkCharts()
			b.contains("the page", b.text(), "fairness", "Misplaced.integrate")
		})
	}
	t.Run("readme", func(t *testing.T) {
		b := open(t, browser, pageOf(t, 0, "run", filepath.Join(oracle.Root(t), "examples", "Mandelbrot.java")))
		svg := b.save(".timeline", "timeline.svg")
		b.must(xml.Unmarshal(svg, new(struct{})))
		b.contains("the saved timeline", string(svg), "<svg xmlns", "worker-5", "spe5", "threshold")

		// A click picks out one thread, and greys the others.
		colours := `document.querySelectorAll(".timeline .spans").length`
		before, at := evaluate[int](b, "%s", colours), b.locate(firstSpan)
		b.must(chromedp.Do(b.ctx, chromedp.MouseClickXY(at.X, at.Y)))
		if after := evaluate[int](b, "%s", colours); before < 6 || after != 2 {
			t.Errorf("there were %d colours, and after a click %d", before, after)
		}
	})
	t.Run("stopped", func(t *testing.T) {
		b := open(t, browser, pageOf(t, 124, "run", "--max-time", "1ns", crowd, "1", "1"))
		b.contains("the page", b.text(), "The run failed")
	})
	t.Run("reproduce", func(t *testing.T) {
		b := open(t, browser, pageOf(t, 0, "reproduce", "calibration"))
		b.checkCharts("float*")
		b.contains("the page", b.text(), "published", "measured")
	})
	t.Run("million", func(t *testing.T) { testMillion(t, browser) })
	testSweeps(t, browser)
}

func million(t testing.TB) outputs {
	return record(t, "run", "--scheduler", "annotation", program(t, "Hops"), "1000000")
}

func testMillion(t *testing.T, browser context.Context) {
	o := million(t)
	if trace := checkTrace(t, o.trace); trace.journeys != 2_000_000 || !trace.thinned {
		t.Errorf("the trace accounts for %d journeys; marked as thinned: %v", trace.journeys, trace.thinned)
	}
	if size := len(read(t, o.page)); size >= 10e6 {
		t.Errorf("the page has %d bytes", size)
	}
	b := open(t, browser, o.page)
	b.contains("the page", b.text(), "Thinned out", "1,000,000", "Keep Hops.hop on ppe")
	b.contains("the tip of a migration", b.hover(firstTick), "why: ", "Thinned out")
	b.zoom(".timeline", "data-view")
}

func TestAPageOfEndlessThreadsIsSmall(t *testing.T) {
	r := timeline.New(make([]timeline.Lane, 7), timeline.DefaultLimit)
	for i := range 200_000 {
		activity, at := r.AddActivity(timeline.Activity{Name: fmt.Sprintf("%080d", i)}), cores.Time(i)*cores.Millisecond
		r.AddSpan(i%7, activity, at, at+cores.Millisecond)
		r.AddScore(activity, at, 0.5)
	}
	p := page.New("threads", "")
	p.Timelines(page.Panel{Recorder: r})
	if html := read(t, write(t, p)); len(html) > 5e6 || !bytes.Contains(html, []byte("5,000 busiest threads")) {
		t.Errorf("the page has %d bytes, or no notice", len(html))
	}
}

// grid makes up a sweep over the product of some settings, whose time is 1 ms and the sum of the values' places.
func grid(names []string, values ...[]string) *page.Grid {
	g := &page.Grid{Title: markup, Settings: names, Figures: []page.Measure{{Name: "time", Unit: "s"}, {Name: "migrations"}}}
	g.Rows = []page.Row{{Figures: []float64{1e-3, 0}}}
	for _, setting := range values {
		var rows []page.Row
		for _, r := range g.Rows {
			for i, value := range setting {
				rows = append(rows, page.Row{Settings: append(r.Settings[:len(r.Settings):len(r.Settings)], value), Figures: []float64{r.Figures[0] + float64(i)/1e3, float64(len(rows))}})
			}
		}
		g.Rows = rows
	}
	return g
}

func numbers(n int) (values []string) {
	for i := range n {
		values = append(values, fmt.Sprint(i+1))
	}
	return values
}

func testSweeps(t *testing.T, browser context.Context) {
	schedulers := []string{"static", "affinity:alpha=0.8,threshold=0.15", formula}
	failing := grid([]string{"program", "scheduler"}, []string{"A.java", markup}, schedulers)
	failing.Rows[0].Figures, failing.Rows[0].Error, failing.Rows[1].Figures[1] = nil, "it crashed", math.NaN()
	for name, test := range map[string]struct {
		grid *page.Grid
		tip  []string
	}{
		"lines": {grid([]string{"program", "scheduler", "spe.count", "seed"}, []string{"A.java", "B.java 4"}, schedulers, numbers(6), numbers(3)), []string{"spe.count 6", "static: 7.000 ms"}},
		"heat":  {grid([]string{"spe.count", "quantum"}, numbers(8), []string{"1ms", "2ms", "5ms", "20ms"}), []string{"spe.count ", "quantum="}},
		"names": {failing, nil},
		"bars":  {grid([]string{"scheduler"}, schedulers), []string{formula, "3.000 ms"}},
		"one":   {grid([]string{"scheduler"}, schedulers[:1]), []string{"1.000 ms"}},
		"wide":  {grid([]string{"spe.count", "ppe.count"}, numbers(160), numbers(12)), nil},
	} {
		t.Run("sweep-"+name, func(t *testing.T) {
			b := open(t, browser, write(t, page.Sweep(test.grid)))
			b.checkCharts(test.tip...)
			b.contains("the page", b.text(), markup)
		})
	}
}
