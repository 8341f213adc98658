package avop

import (
	"errors"
	"reflect"
	"strings"
	"testing"
)

func TestSpellingsMeanTheSame(t *testing.T) {
	const clean = "spe1: SendData to=spe2 local=16 remote=160 size=32 tag=10\nspe2: RunComputation name=f cycles=5 reads=0+4,8+4\n"
	want := parse(t, clean)
	if op := want.SPEs[1][0]; op != (Op{Kind: SendData, To: 2, Tag: 10, Line: 1, Local: 16, Far: 160, Size: 32}) {
		t.Errorf("got %+v", op)
	}
	for _, text := range []string{
		"\uFEFF" + clean, strings.TrimSpace(clean), clean + "\n \n# the end",
		strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"), strings.ReplaceAll(clean, "\n", "# why\n"),
		strings.ReplaceAll(clean, " ", "\t\u00a0"), strings.NewReplacer("=", " = ", ":", " :", ",", ", ", "+", " + ").Replace(clean),
		strings.ReplaceAll(strings.ToUpper(clean), "=F", "=f"), strings.NewReplacer("160", "0xA0", "=10", "=010", "to=spe", "to=").Replace(clean),
		strings.NewReplacer("spe1", "spe{(0-7) % 8}", "160", "{2 + 3*(60 - 7) - 3/2}", "=32", "={32 * (1 <= 1)}", ",8", " reads=8").Replace(clean),
	} {
		if got := parse(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %+v", text, got)
		}
	}
}

func TestBlocks(t *testing.T) {
	p := parse(t, "let n = 3; repeat n as i; repeat i as j; let k = 10*i + j; if k != 20; spe0: WaitDMA tag={k}; end; end; end; let k = 1; spe0: WaitDMA tag={k}")
	want := []Op{{Kind: WaitDMA, Tag: 10, Line: 6}, {Kind: WaitDMA, Tag: 21, Line: 6}, {Kind: WaitDMA, Tag: 1, Line: 11}}
	if !reflect.DeepEqual(p.SPEs[0], want) {
		t.Errorf("got %+v", p.SPEs[0])
	}
}

var malformed = map[string]string{
	"# nothing":                          "line 1: syntax: the program has no operations",
	"\n\nWaitDMA tag=1":                  `line 3: syntax: expected an SPE such as "spe0:"`,
	"spe0 WaitDMA tag=1":                 `expected ":"`,
	"spe0: WaitDAM tag=1":                "the nearest is WaitDMA",
	"spe0: WaitDMA":                      "tag is missing",
	"spe0: WaitDMA tag=1 tag=1":          "given twice",
	"spe0: WaitDMA tag=1 size=1":         "a field of WaitDMA (tag)",
	"spe0: WaitDMA tag=32":               "tag is 32, but must be from 0 to 31",
	"spe0: WaitDMA tag=-1":               "not negative",
	"spe0: WaitDMA tag=16k":              "not a number",
	"spe0: WaitDMA tag={1/0}":            "divides by zero",
	"spe0: WaitDMA tag={i}":              "i has no value",
	"spe0: RunComputation name= cycles=": "name has no value",
	"spe0: RunComputation reads=4":       "reads=0+16384",
	"let a = 99999999999999999999":       "too large",
	"let a = 0x100000000 * 0x100000000":  "too large",
	"let a = 1\nlet A = 2":               "line 2: syntax: A has a value already",
	"end":                                `has no "repeat"`,
	"\nrepeat 2\nspe0: WaitDMA tag=1":    `line 2: syntax: this block has no "end"`,
	"\xff\xfes\x00p\x00":                 "UTF-16",

	"repeat 99999\nrepeat 99999\nspe0: WaitDMA tag=1\nend\nend": "line 3: syntax: the program has more operations",
	"let a = " + strings.Repeat("(", 99):                        "nest deeper",
	strings.Repeat("if 1\n", 99):                                "line 33: syntax: blocks nest deeper",
	"\n" + strings.Repeat(" ", MaxLineBytes):                    "line 2: syntax: the line is longer",
}

func TestMalformedPrograms(t *testing.T) {
	for text, want := range malformed {
		if _, err := Parse(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range append(examples(f), strings.ReplaceAll(load+send+read0+receive+tell0, ";", "\n")) {
		f.Add(text)
	}
	chip := cell(f)
	f.Fuzz(func(t *testing.T, text string) {
		p, err := Parse(strings.NewReader(text))
		if err == nil && p.Len() < 1e5 {
			if _, err = Verify(p, chip); err == nil {
				Simulate(t.Context(), p, chip, nil)
			}
		}
		lines := 1 + strings.Count(text, "\n") + strings.Count(text, "\r")
		if fault, ok := errors.AsType[*Fault](err); err != nil && (!ok || fault.Lines[0] < 1 || fault.Lines[0] > lines) {
			t.Fatalf("%v has no line of the text", err)
		}
	})
}
