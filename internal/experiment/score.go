package experiment

import (
	"archive/zip"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/herago/herago/classfile"
	"github.com/herago/herago/internal/jdk"
	"github.com/herago/herago/internal/report"
	"github.com/herago/herago/jit"
	"github.com/herago/herago/vm"
)

// Classes returns the classes that a target stands for: all those of a source
// file or a jar, or else the one that it names. FindJDK is called if one is needed.
func (t *Target) Classes(ctx context.Context, findJDK func() (*jdk.JDK, error)) ([]*classfile.Class, error) {
	var classes []*classfile.Class
	var err error
	switch t.form() {
	case ".class":
		classes = make([]*classfile.Class, 1)
		classes[0], err = readClass(os.DirFS(filepath.Dir(t.Name)), filepath.Base(t.Name), t.Name)
	case ".jar":
		var jar *zip.ReadCloser
		if jar, err = zip.OpenReader(t.Name); err != nil {
			return nil, &TargetError{fmt.Errorf("cannot read the jar %s: %w", t.Name, err)}
		}
		defer jar.Close()
		classes, err = readClasses(jar)
	default:
		kit, err := findJDK()
		if err != nil {
			return nil, err
		}
		p, err := t.Open(ctx, kit)
		if err != nil {
			return nil, err
		}
		defer p.Close()
		return p.classes()
	}
	if err != nil {
		return nil, &TargetError{err}
	}
	return classes, nil
}

func (p *Program) classes() ([]*classfile.Class, error) {
	if p.compiled != nil {
		return readClasses(os.DirFS(p.compiled.Dir))
	}
	class, err := vm.FindClass(p.JDK.Home, p.ClassPath, p.Main)
	if err != nil {
		return nil, &TargetError{err}
	}
	return []*classfile.Class{class}, nil
}

func readClasses(dir fs.FS) (classes []*classfile.Class, err error) {
	err = fs.WalkDir(dir, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.HasSuffix(name, ".class") {
			return err
		}
		class, err := readClass(dir, name, name)
		classes = append(classes, class)
		return err
	})
	return classes, err
}

func dotted(class string) string { return strings.ReplaceAll(classfile.Text(class), "/", ".") }

// Scores is the scorer's tags for some methods.
type Scores struct {
	Methods []MethodScore `json:"methods"`
}

// A MethodScore counts a method's code outside its loops, and lists the loops.
type MethodScore struct {
	Class      string      `json:"class"`
	Name       string      `json:"name"`
	Descriptor string      `json:"descriptor"`
	Total      int32       `json:"total"`
	Arithmetic int32       `json:"arithmetic"`
	Loops      []LoopScore `json:"loops"`
}

// A LoopScore counts the code that a backward branch spans, less the loops inside it.
type LoopScore struct {
	BranchPC   int   `json:"branch_pc"`
	Total      int32 `json:"total"`
	Arithmetic int32 `json:"arithmetic"`
}

// Score scores every method that has code.
func Score(classes []*classfile.Class) (*Scores, error) {
	scores := &Scores{Methods: []MethodScore{}}
	for _, class := range classes {
		name := dotted(class.Name)
		if err := class.Check(); err != nil {
			return nil, &TargetError{fmt.Errorf("%s: %w", name, err)}
		}
		for _, method := range class.Methods {
			code := method.Code()
			if code == nil {
				continue
			}
			m := MethodScore{Class: name, Name: classfile.Text(method.Name), Descriptor: classfile.Text(method.Descriptor), Loops: []LoopScore{}}
			score, err := jit.ScoreMethod(class, code)
			if err != nil {
				return nil, &TargetError{fmt.Errorf("%s.%s%s: %w", name, m.Name, m.Descriptor, err)}
			}
			m.Total, m.Arithmetic = score.Total, score.Arithmetic
			for _, loop := range score.Loops {
				m.Loops = append(m.Loops, LoopScore{loop.BranchPC, loop.Total, loop.Arithmetic})
			}
			scores.Methods = append(scores.Methods, m)
		}
	}
	return scores, nil
}

// Table returns a row for each method, followed by one for each of its loops.
func (s *Scores) Table() *report.Table {
	t := &report.Table{Header: []string{"class", "method", "part", "total", "arithmetic", "share"}, Data: s}
	for _, m := range s.Methods {
		add := func(part string, total, arithmetic int32) {
			t.Add(report.Text(m.Class), report.Text(m.Name+m.Descriptor), report.Text(part),
				report.Count(int64(total)), report.Count(int64(arithmetic)), report.Percent(min(float64(arithmetic)/float64(total), 1)))
		}
		add("body", m.Total, m.Arithmetic)
		for _, loop := range m.Loops {
			add(fmt.Sprintf("loop at %d", loop.BranchPC), loop.Total, loop.Arithmetic)
		}
	}
	return t
}
