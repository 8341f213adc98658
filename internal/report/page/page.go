// Package page writes results as one HTML file that needs no network.
package page

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"strings"

	"github.com/herago/herago/internal/report"
)

var (
	//go:embed page.css
	style string
	//go:embed figure.js
	figureScript string
	//go:embed timeline.js
	timelineScript string
)

// A Page is built from the top down. Its methods escape all text that they are given.
type Page struct {
	title string
	body  bytes.Buffer
	err   error
}

// New starts a page with a title, and a line about it.
func New(title, about string) *Page {
	p := &Page{title: title}
	p.element("h1", "", title)
	p.element("p", "about", about)
	return p
}

func escape(text string) string { return html.EscapeString(report.Printable(text)) }

func (p *Page) element(tag, class, text string) {
	fmt.Fprintf(&p.body, "<%s class=%q>%s</%[1]s>\n", tag, class, escape(text))
}

// Heading starts a section.
func (p *Page) Heading(text string) { p.element("h2", "", text) }

// Text adds a paragraph.
func (p *Page) Text(format string, args ...any) { p.element("p", "", fmt.Sprintf(format, args...)) }

// Note adds a paragraph in small print.
func (p *Page) Note(format string, args ...any) { p.element("p", "note", fmt.Sprintf(format, args...)) }

// Warning adds a paragraph that stands out.
func (p *Page) Warning(format string, args ...any) {
	p.element("p", "warning", fmt.Sprintf(format, args...))
}

// A Fact is a headline figure.
type Fact struct {
	Name  string
	Value report.Cell
}

// Facts adds a row of headline figures, but for those that are blank.
func (p *Page) Facts(facts ...Fact) {
	p.body.WriteString(`<dl class="facts">`)
	for _, f := range facts {
		if f.Value != report.Blank() {
			fmt.Fprintf(&p.body, "<div><dt>%s</dt><dd>%s</dd></div>", escape(f.Name), escape(f.Value.String()))
		}
	}
	p.body.WriteString("</dl>\n")
}

const maxRows = 1000

// Table adds a table, or its first thousand rows.
func (p *Page) Table(t *report.Table) {
	classes := make([]string, len(t.Header))
	p.body.WriteString(`<div class="table"><table><thead><tr>`)
	for i, name := range t.Header {
		if t.Numeric(i) {
			classes[i] = "number"
		}
		p.element("th", classes[i], name)
	}
	p.body.WriteString("</tr></thead><tbody>")
	for _, row := range t.Rows[:min(len(t.Rows), maxRows)] {
		p.body.WriteString("<tr>")
		for i, cell := range row {
			p.element("td", classes[i], shorten(cell.String(), longestName))
		}
		p.body.WriteString("</tr>")
	}
	p.body.WriteString("</tbody></table></div>\n")
	if len(t.Rows) > maxRows {
		p.Note("These are the first %v of %v rows.", report.Count(maxRows), report.Count(int64(len(t.Rows))))
	}
}

const longestName = 200

// shorten drops the middle of a long text, as names mostly differ at their ends.
func shorten(text string, most int) string {
	runes := []rune(text)
	if len(runes) <= most {
		return text
	}
	return string(runes[:most/2]) + "…" + string(runes[len(runes)-(most-1-most/2):])
}

// figure adds a drawing, which may be empty, and the data with which a script of that class brings it to life.
func (p *Page) figure(class, name, svg string, data any) {
	encoded, err := json.Marshal(data) // which escapes <, so nothing can end the script
	p.err = errors.Join(p.err, err)
	fmt.Fprintf(&p.body, "<figure class=%q data-name=\"%s\">%s<script type=\"application/json\">%s</script></figure>\n", class, escape(name), svg, encoded)
}

// Write ends the page with the command that repeats its results, if there is one, and writes it.
func (p *Page) Write(w io.Writer, command string) error {
	if command != "" {
		p.Heading("To repeat this")
		fmt.Fprintf(&p.body, "<pre id=\"command\">%s</pre>\n", html.EscapeString(command))
	}
	if p.err != nil {
		return fmt.Errorf("cannot draw the page: %w", p.err)
	}
	_, err := fmt.Fprintf(w, `<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,"><title>%s</title>
<style>%s</style></head>
<body><main>
%s</main><div id="tip" role="tooltip" hidden></div>
<script>%s%s</script>
</body></html>
`, escape(p.title), style, p.body.Bytes(), figureScript, timelineScript)
	return err
}

// Command returns words as a line that a POSIX shell splits into the same words.
func Command(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.,:/=+@%"
		if quoted[i] = word; word == "" || strings.Trim(word, plain) != "" {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
