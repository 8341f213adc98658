package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/herago/herago/internal/avop"
	"github.com/herago/herago/internal/report"
	"github.com/herago/herago/internal/report/timeline"
	"github.com/spf13/cobra"
)

// exitFaulty is the code for an AVOp program that is malformed or unsafe.
const exitFaulty exit = 1

func (a *App) avopCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "avop verify|sim [flags] FILE", Short: "Check, or time, a program of transfers and signals for the SPEs",
		RunE: func(*cobra.Command, []string) error {
			return usagef("avop needs verify or sim; see herago avop --help")
		},
	}
	c.AddCommand(a.verifyCommand(), a.simCommand())
	return c
}

// avopFlags are those that verify and sim share.
type avopFlags struct {
	machine machineFlags
	quiet   *bool
}

func (f *avopFlags) command(name, short string, run func(c *cobra.Command, file string) error) *cobra.Command {
	c := &cobra.Command{
		Use: name + " [flags] FILE", Short: short, Args: needs("an AVOp file", 1, 1),
		Long: short + ".\n\nFILE is - for standard input. A faulty program gives exit code 1. docs/avop.md has the language.",
		RunE: func(c *cobra.Command, words []string) error { return run(c, words[0]) },
	}
	f.machine.add(c, "")
	c.Flags().Lookup("machine").Usage = "a machine's `name`, or a TOML file (default " + avop.DefaultMachine + ")"
	return c
}

// A verdict is what verify found.
type verdict struct {
	Safe       bool          `json:"safe"`
	Operations int           `json:"operations"`
	Fault      *avop.Fault   `json:"fault,omitempty"`
	Warnings   []*avop.Fault `json:"warnings,omitempty"`

	program *avop.Program
	chip    *avop.Chip
}

// verify reads and verifies a file, and prints its fault or its warnings. The error is of usage.
func (f *avopFlags) verify(a *App, file string) (*verdict, error) {
	if len(f.machine.names) == 0 {
		f.machine.names = []string{avop.DefaultMachine}
	}
	d, err := f.machine.one()
	if err != nil {
		return nil, err
	}
	v := new(verdict)
	if v.chip, err = avop.NewChip(d); err != nil {
		return nil, usageError{err}
	}
	if v.program, err = readAVOps(file, a.Stdin); err == nil {
		v.Operations = v.program.Len()
		v.Warnings, err = avop.Verify(v.program, v.chip)
	}
	if v.Safe = err == nil; errors.As(err, &v.Fault) {
		a.note(file + ": " + err.Error())
	} else if err != nil {
		return nil, usageError{err}
	}
	for _, warning := range v.Warnings {
		if !*f.quiet {
			a.note(file + ": " + warning.Error())
		}
	}
	return v, nil
}

func readAVOps(file string, stdin io.Reader) (*avop.Program, error) {
	if file == "-" && stdin != nil {
		return avop.Parse(stdin)
	}
	f, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return avop.Parse(f)
}

func (a *App) verifyCommand() *cobra.Command {
	var flags avopFlags
	var output formatFlag
	c := flags.command("verify", "Prove that a program's result does not depend on the order in which its SPEs run", func(_ *cobra.Command, file string) error {
		v, err := flags.verify(a, file)
		switch {
		case err != nil:
			return err
		case output.format() == report.JSON:
			err = report.WriteJSON(a.Stdout, v)
		case v.Safe && !*flags.quiet:
			_, err = fmt.Fprintf(a.Stdout, "%s: ok: %v operations, safe in every order\n", report.Printable(file), report.Count(int64(v.Operations)))
		}
		if err == nil && !v.Safe {
			return exitFaulty
		}
		return err
	})
	output.add(c)
	flags.quiet = c.Flags().Bool("quiet", false, "print only a fault")
	return c
}

func (a *App) simCommand() *cobra.Command {
	var output outputFlags
	flags := avopFlags{quiet: &output.quiet}
	c := flags.command("sim", "Verify a program, and time it on the machine's bus", func(c *cobra.Command, file string) error {
		if err := output.check(); err != nil {
			return err
		}
		v, err := flags.verify(a, file)
		if err != nil {
			return err
		} else if !v.Safe {
			return exitFaulty
		}
		var recorder *timeline.Recorder
		var observe func(avop.Step)
		if limit := output.detail().Spans; limit > 0 {
			steps := timeline.NewSteps(v.program, limit)
			recorder, observe = steps.Recorder, steps.Observe
		}
		timing, err := avop.Simulate(c.Context(), v.program, v.chip, observe)
		if err != nil {
			return err
		}
		r := report.NewSimulation(file, v.chip.Machine, timing)
		r.Timeline = recorder
		return errors.Join(output.save(r), output.saveTrace(recorder), r.Write(a.Stdout, output.format()))
	})
	output.add(c, "print no warnings")
	output.addTrace(c)
	return c
}
