// Bench times the programs in testdata/bench as whole processes, under herago, java -Xint and
// HotSpot's C1, checks that their outputs agree, and prints the times as Markdown.
//
// Run it from the root of the repository:
//
//	go run ./internal/bench [-run REGEXP] [-repeat N] [-engine interp]
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/herago/herago/internal/jdk"
)

type options struct {
	run, engine, flags, herago, jdk, jars string
	repeat                                int
	scale                                 float64
	timeout                               time.Duration
	xint, cpu                             bool
}

func main() {
	var o options
	flag.StringVar(&o.run, "run", "", "only the programs whose names match this `regexp`")
	flag.IntVar(&o.repeat, "repeat", 1, "runs of each program, of which the median counts")
	flag.StringVar(&o.engine, "engine", "auto", "herago's engine: auto, native or interp")
	flag.Float64Var(&o.scale, "scale", 1, "multiplies each program's work")
	flag.StringVar(&o.flags, "flags", "", "more flags for herago run, separated by spaces")
	flag.StringVar(&o.herago, "herago", "", "time this `binary` instead of building ./cmd/herago")
	flag.StringVar(&o.jdk, "jdk", "", "the JDK's `directory` (default JAVA_HOME, or the java on PATH)")
	flag.StringVar(&o.jars, "jars", "/usr/share/java", "the `directory` that holds js.jar and h2.jar")
	flag.DurationVar(&o.timeout, "timeout", 5*time.Minute, "limit for one run")
	flag.BoolVar(&o.xint, "xint", true, "also time java -Xint, which takes longest")
	flag.BoolVar(&o.cpu, "cpu", false, "report processor time instead of elapsed time, for a busy machine")
	flag.Parse()
	if flag.NArg() > 0 || o.repeat < 1 || !(o.scale > 0) {
		fmt.Fprintln(os.Stderr, "bench takes only flags, and -repeat and -scale must be positive")
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := o.bench(ctx, os.Stdout, os.Stderr)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// bench goes on past a program that fails, so that one fault does not cost the whole table.
func (o options) bench(ctx context.Context, out, progress io.Writer) error {
	pattern, err := regexp.Compile(o.run)
	if err != nil {
		return err
	}
	programs, err := findPrograms(filepath.Join("testdata", "bench"), pattern)
	if err != nil {
		return err
	}
	java, err := jdk.Find(o.jdk)
	if err != nil {
		return err
	}
	if o.herago == "" {
		dir, err := os.MkdirTemp("", "herago-bench")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		o.herago = filepath.Join(dir, "herago")
		if output, err := exec.CommandContext(ctx, "go", "build", "-o", o.herago, "./cmd/herago").CombinedOutput(); err != nil {
			return fmt.Errorf("building herago: %w\n%s", err, output)
		}
	}

	var speed, startup []result
	var failures []error
	for _, p := range programs {
		r := o.measure(ctx, java, p)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if r.err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", p.name, r.err))
		}
		fmt.Fprintln(progress, r.summary())
		if p.startup {
			startup = append(startup, r)
		} else {
			speed = append(speed, r)
		}
	}
	clock := "Elapsed"
	if o.cpu {
		clock = "Processor"
	}
	fmt.Fprintf(out, "%s time of whole processes, median of %d; JDK %s; scale %g; `herago run %s`.\n",
		clock, o.repeat, java.Version, o.scale, strings.Join(o.heragoFlags(), " "))
	writeSpeed(out, speed)
	writeStartup(out, startup)
	return errors.Join(failures...)
}

func (o options) heragoFlags() []string {
	return append([]string{"--engine", o.engine}, strings.Fields(o.flags)...)
}
