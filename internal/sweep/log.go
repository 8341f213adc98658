package sweep

import (
	"errors"
	"fmt"
	"os"
	"strings"
)

// MaxOutputBytes is how much is kept of a run's stdout, and of its stderr.
const MaxOutputBytes = 64 << 20

// A log is a file that is made at the first write, and that a run which prints for ever cannot fill the disk with.
type log struct {
	path    string
	file    *os.File
	written int64
	head    []byte
	err     error
}

// Write never fails, since the program would see that. Close does instead.
func (l *log) Write(p []byte) (int, error) {
	l.head = append(l.head, p[:min(len(p), 8<<10-len(l.head))]...)
	if l.file == nil && l.err == nil {
		l.file, l.err = os.Create(l.path)
	}
	if room := MaxOutputBytes - l.written; room > 0 && l.err == nil {
		_, l.err = l.file.Write(p[:min(int64(len(p)), room)])
	}
	l.written += int64(len(p))
	return len(p), nil
}

func (l *log) Close() error {
	if l.file == nil {
		return l.err
	}
	if l.written > MaxOutputBytes && l.err == nil {
		_, l.err = fmt.Fprintf(l.file, "\nherago: %d more bytes were left out\n", l.written-MaxOutputBytes)
	}
	return errors.Join(l.err, l.file.Close())
}

// cause returns the line that says why a run failed, or else the first.
func (l *log) cause() (cause string) {
	for line := range strings.Lines(string(l.head)) {
		line = strings.ToValidUTF8(strings.TrimSpace(line[:min(len(line), 300)]), "")
		for _, prefix := range []string{"Exception in thread ", "panic: ", "fatal error: ", "herago: "} {
			if strings.HasPrefix(line, prefix) {
				return line
			}
		}
		if cause == "" {
			cause = line
		}
	}
	return cause
}
