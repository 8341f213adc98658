// Package files has the natives of java.io, java.nio.file and file channels, and
// decides what the guest sees of the host's files, streams and environment.
package files

import (
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/herago/herago/vm/internal/exec"
	"github.com/herago/herago/vm/internal/heap"
)

// A Config says what the guest may see.
type Config struct {
	Stdin          io.Reader // nil is empty
	Stdout, Stderr io.Writer // nil discards
	Env            []string  // as NAME=value
	Embedded       []fs.FS   // read-only, each at its EmbeddedPath
	Host           bool      // show the host's files as they are, and ignore the fields below
	Grants         []Grant
	JavaHome       string   // read-only, at its own path; its symbolic links may lead anywhere
	Readable       []string // files and directories, read-only at their absolute paths; they need not exist
}

// A Grant shows the guest a directory of the host.
type Grant struct {
	Dir      string
	At       string // where the guest sees it; empty for the absolute path of Dir
	Writable bool
}

// A System is the files of one VM.
type System struct {
	namespace
	env         []string
	descriptors []*descriptor // by the guest's number; nil where closed
	listings    map[exec.Value]*listing
	mapped      mappings
	lastListing exec.Value
	waiting     map[*exec.Thread]bool // for the host
	usedRandom  bool
	impatient   bool // a wait for the host was cancelled, so later ones must not hold up other threads
}

// New opens the granted directories.
func New(config Config) (*System, error) {
	s := &System{env: config.Env, listings: map[exec.Value]*listing{}, waiting: map[*exec.Thread]bool{}}
	if err := s.mount(config); err != nil {
		s.Close()
		return nil, err
	}
	s.descriptors = []*descriptor{inputStream(config.Stdin), outputStream(config.Stdout), outputStream(config.Stderr)}
	return s, nil
}

// WorkingDir returns the guest's working directory: the host's, or else the first grant, or else the root.
func (s *System) WorkingDir() string { return s.workingDir }

// UsedSecureRandom reports whether the guest has read the host's random numbers.
func (s *System) UsedSecureRandom() bool { return s.usedRandom }

// Close closes the granted directories, and every descriptor that the guest left open.
func (s *System) Close() {
	for number := range s.descriptors {
		s.close(int32(number))
	}
	for address := range s.mapped.byAddress {
		s.mapped.forget(address)
	}
	s.unmount()
}

// Register adds the natives to a table.
func (s *System) Register(table exec.NativeTable) {
	s.registerStreams(table)
	s.registerFile(table)
	s.registerPaths(table)
	s.registerAttributes(table)
	s.registerListings(table)
	s.registerChannels(table)
	s.registerMappings(table)
	s.registerConsole(table)
	s.registerPreferences(table)
	table.Add("java/lang/ProcessEnvironment", exec.Methods{"environ": s.environ})
	table.Add("java/util/TimeZone", exec.Methods{"getSystemTimeZoneID": utc, "getSystemGMTOffsetID": exec.Constant(0)})
}

func (s *System) environ(t *exec.Thread, _ []exec.Value) (exec.Value, error) {
	var texts []heap.Ref
	for _, variable := range s.env {
		if name, value, ok := strings.Cut(variable, "="); ok {
			texts = append(texts, t.NewBytes([]byte(name)), t.NewBytes([]byte(value)))
		}
	}
	return exec.Value(t.NewArrayOf(t.BootClass("[[B"), texts)), nil
}

// utc keeps the host's time zone out of the run.
func utc(t *exec.Thread, _ []exec.Value) (exec.Value, error) {
	return exec.Value(t.NewString("UTC")), nil
}

// withFD calls a function with a file's number. Unlike File.Fd, it leaves the file's mode alone.
func withFD(file *os.File, use func(fd int)) error {
	conn, err := file.SyscallConn()
	if err != nil {
		return err
	}
	return conn.Control(func(fd uintptr) { use(int(fd)) })
}
