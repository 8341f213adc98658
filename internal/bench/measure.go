package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/herago/herago/internal/jdk"
)

// The VMs that are compared. HotSpot goes first, since its output is the right one.
const (
	hotSpot = iota // with its default settings, for start-up only
	c1
	xint
	herago
	vmCount
)

// A sample is the cost of one run. What was not measured is NaN.
type sample struct {
	seconds, megabytes float64
}

// A result holds a program's median run on each VM.
type result struct {
	name string
	on   [vmCount]sample
	err  error
}

func (o options) measure(ctx context.Context, java *jdk.JDK, p program) result {
	r := result{name: p.name}
	var samples [vmCount][]sample
	samples, r.err = o.sampleAll(ctx, java, p)
	for vm := range r.on {
		r.on[vm] = median(samples[vm])
	}
	if r.err != nil {
		r.on[herago] = median(nil)
	}
	return r
}

// sampleAll takes turns among the VMs, so that a drift in the machine's speed touches all alike.
func (o options) sampleAll(ctx context.Context, java *jdk.JDK, p program) (samples [vmCount][]sample, err error) {
	var jars []string
	if p.jar != "" {
		jars = []string{filepath.Join(o.jars, p.jar)}
		if _, err := os.Stat(jars[0]); err != nil {
			return samples, fmt.Errorf("%w (Debian's packages are librhino-java and libh2-java)", err)
		}
	}
	classes, err := java.Compile(ctx, jdk.Sources{Files: []string{p.source}, ClassPath: jars})
	if err != nil {
		return samples, err
	}
	defer classes.Close()
	target := []string{"-cp", strings.Join(append(jars, classes.Dir), string(os.PathListSeparator)), p.name}

	var commands [vmCount][]string
	commands[c1] = []string{java.Tool("java"), "-XX:TieredStopAtLevel=1"}
	commands[herago] = append([]string{o.herago, "run", "--jdk", java.Home}, o.heragoFlags()...)
	if o.xint {
		commands[xint] = []string{java.Tool("java"), "-Xint"}
	}
	warmUps, runs := 0, o.repeat
	if p.startup {
		commands[hotSpot] = []string{java.Tool("java")}
		warmUps, runs = 1, startupRuns*o.repeat
	} else {
		target = append(target, fmt.Sprint(o.scale))
	}

	var want string
	for i := range warmUps + runs {
		for vm, command := range commands {
			if command == nil {
				continue
			}
			s, got, err := o.runOnce(ctx, slices.Concat(command, target))
			if err != nil {
				return samples, err
			}
			if want = cmp.Or(want, got); got != want {
				return samples, fmt.Errorf("%s printed %q, not %q", strings.Join(command, " "), got, want)
			}
			if i >= warmUps {
				samples[vm] = append(samples[vm], s)
			}
		}
	}
	return samples, nil
}

// startupRuns multiplies the runs of a start-up program, which are short and so are noisy.
const startupRuns = 9

func (o options) runOnce(ctx context.Context, command []string) (s sample, stdout string, err error) {
	ctx, cancel := context.WithTimeout(ctx, o.timeout)
	defer cancel()
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Stderr = &stderr
	start := time.Now()
	output, err := cmd.Output()
	took := time.Since(start)
	if err != nil {
		return s, "", fmt.Errorf("%s: %w\n%s", cmd, cmp.Or(ctx.Err(), err), &stderr)
	}
	if o.cpu {
		took = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	}
	return sample{took.Seconds(), peakMegabytes(cmd.ProcessState)}, string(output), nil
}

// median is the middle run by time, or the slower of the middle two.
func median(samples []sample) sample {
	if len(samples) == 0 {
		return sample{math.NaN(), math.NaN()}
	}
	slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(a.seconds, b.seconds) })
	return samples[len(samples)/2]
}
