package experiment

import (
	"context"
	"fmt"
	"io"
	"path"
	"slices"

	"github.com/herago/herago/classfile"
	"github.com/herago/herago/internal/jdk"
	"github.com/herago/herago/internal/report"
	"github.com/herago/herago/vm"
)

// Disassemble lists the methods of the target's Classes, without running them.
// If method is not empty, it is the name of those to list, alone or after its class's.
func (t *Target) Disassemble(ctx context.Context, kit *jdk.JDK, config vm.Config, method string, w io.Writer) error {
	classes, err := t.Classes(ctx, func() (*jdk.JDK, error) { return kit, nil })
	if err != nil {
		return err
	}
	// A jar need have no main class for this.
	config.JDK, config.ClassPath = kit.Home, slices.Concat([]string{t.Name}, t.ClassPath)
	if t.form() != ".jar" {
		p, err := t.Open(ctx, kit)
		if err != nil {
			return err
		}
		defer p.Close()
		config.ClassPath = p.ClassPath
	}
	v, err := vm.New(config)
	if err != nil {
		return err
	}
	defer v.Close()
	found := false
	for _, class := range classes {
		if class.Flags.Has(classfile.AccModule) {
			continue
		}
		name := dotted(class.Name)
		listings, err := v.Disassemble(ctx, name, func(m string) bool {
			return method == "" || method == m || method == name+"."+m || method == path.Base(classfile.Text(class.Name))+"."+m
		})
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		for i := range listings {
			if err := report.WriteListing(w, &listings[i], config.Machine.Kinds); err != nil {
				return err
			}
			found = true
		}
	}
	if !found && method != "" {
		return &TargetError{fmt.Errorf("java.lang.NoSuchMethodError: %s has no method %s with bytecode", t.Name, method)}
	}
	return nil
}
