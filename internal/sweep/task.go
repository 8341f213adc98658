package sweep

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/herago/herago/internal/experiment"
	"github.com/herago/herago/internal/jdk"
)

// TaskCommand is the command of herago that calls RunTask. Its operands are a
// batch file and the number of the first task of the array.
const TaskCommand = "sweep-task"

// A batch is the runs of one submission. Task t makes runs t, t+Tasks and so
// on, so that the runs of a slow program are spread over all of the tasks.
type batch struct {
	Format int   `json:"format"`
	Grid   *Grid `json:"grid"`
	Runs   []int `json:"runs"`
	Tasks  int   `json:"tasks"`
}

// write puts all that the nodes need into the store. It returns the directory of
// the batch, and the script and arguments of a task but for the last.
func (b *batch) write(s *Store, executable *Executable) (dir string, command []string, err error) {
	im := importer{store: s, done: map[string]Input{}}
	copied, err := im.add(executable.path)
	if err = errors.Join(err, executable.unchanged()); err != nil {
		return "", nil, err
	}
	dir = s.path(slurmDir, time.Now().UTC().Format("20060102-150405-")+rand.Text()[:4])
	script, file := filepath.Join(dir, "task.sh"), filepath.Join(dir, "batch.json")
	// The paths are arguments, so no shell ever reads them.
	err = errors.Join(os.MkdirAll(dir, 0o777), os.WriteFile(script, []byte("#!/bin/sh\nexec \"$@\"\n"), 0o666), writeJSON(file, b))
	return dir, []string{script, s.input(copied), TaskCommand, file}, err
}

// RunTask makes one task's share of a batch, with so many runs at once.
func RunTask(ctx context.Context, file string, task, workers int) error {
	var b batch
	if err := readJSON(file, &b); err != nil {
		return err
	}
	if b.Grid == nil || task < 0 || task >= b.Tasks {
		return fmt.Errorf("%s has no task %d", file, task)
	}
	java, err := jdk.Find(b.Grid.JDKHome)
	if err != nil {
		return err
	} else if want := b.Grid.Common.JDKVersion; java.Version != want {
		return fmt.Errorf("%s is JDK %s on this node, but the sweep is of %s", java.Home, java.Version, want)
	}
	w := Worker{Store: &Store{Dir: filepath.Join(file, "../../..")}, Grid: b.Grid, Batch: experiment.Batch{Workers: workers}}
	if w.Executable, err = Self(); err != nil {
		return err
	}
	var runs []int
	for i := task; i < len(b.Runs); i += b.Tasks {
		// A task that Slurm has requeued has made some already.
		if r, err := w.Store.result(b.Grid.Keys[b.Runs[i]]); err != nil {
			return err
		} else if r.Status != OK {
			runs = append(runs, b.Runs[i])
		}
	}
	return w.Run(ctx, runs)
}
