package jdk

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Sources say what to compile: Files, or else FS.
type Sources struct {
	Files     []string // .java files; javac also takes what they use from the source trees that they lie in
	FS        fs.FS    // every .java file in it
	ClassPath []string // directories and jars, with any wildcards already expanded
	Options   []string // more flags for javac
}

// Classes are the result of a compilation.
type Classes struct {
	Dir     string // a class path entry; it may be shared, so do not write to it
	private string // a directory to remove, if the classes are not in the cache
}

// Close removes the classes if they could not be cached.
func (c *Classes) Close() error { return os.RemoveAll(c.private) }

// A CompileError is javac's refusal of the sources.
type CompileError struct {
	Diagnostics string
}

// Error returns javac's diagnostics under a heading.
func (e *CompileError) Error() string { return "compilation failed:\n" + e.Diagnostics }

// Compile compiles Java source, or finds the result of doing so in the cache
// under os.UserCacheDir. Several processes may do so at once.
func (j *JDK) Compile(ctx context.Context, sources Sources) (*Classes, error) {
	in, err := j.readInputs(sources)
	if err != nil {
		return nil, err
	}
	cache := userCache()
	if dir, ok := cache.lookup(in); ok {
		return &Classes{Dir: dir}, nil
	}
	work, err := cache.workDir()
	if err != nil {
		return nil, err
	}
	classes := &Classes{Dir: filepath.Join(work, "classes"), private: work}
	started := time.Now()
	if err := j.javac(ctx, in, work, classes.Dir); err != nil {
		return nil, errors.Join(err, classes.Close())
	}
	if dir, ok := cache.store(in, classes.Dir, started); ok {
		cache.trim(work)
		return &Classes{Dir: dir}, classes.Close()
	}
	return classes, nil
}

func (j *JDK) javac(ctx context.Context, in *inputs, work, out string) error {
	if err := os.Mkdir(out, 0o777); err != nil {
		return err
	}
	// The empty output directory heads both paths, so that javac never falls
	// back on CLASSPATH or the working directory.
	pathList := func(dirs []string) string {
		return strings.Join(append([]string{out}, dirs...), string(os.PathListSeparator))
	}
	args := []string{
		"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", // javac is too short-lived to gain from more
		"-encoding", "UTF-8", "-proc:none", "-Xprefer:source", "-implicit:class",
		"-d", out, "-cp", pathList(in.classPath), "-sourcepath", pathList(in.roots),
	}
	cmd := exec.CommandContext(ctx, j.Tool("javac"), slices.Concat(args, in.Options, in.files)...)
	if in.FS != nil {
		cmd.Dir = filepath.Join(work, "src")
		if err := os.CopyFS(cmd.Dir, in.FS); err != nil {
			return err
		}
	}
	output, err := cmd.CombinedOutput()
	var exit *exec.ExitError
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.As(err, &exit) && exit.Exited():
		diagnostics := strings.TrimSpace(string(output))
		if strings.Contains(diagnostics, `'\ufeff'`) {
			diagnostics += "\njavac does not accept a byte order mark: save the file as UTF-8 without one"
		}
		return &CompileError{diagnostics}
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s has no javac to compile Java source with: %s", j.Home, howToGet)
	}
	return fmt.Errorf("javac: %w", err)
}
