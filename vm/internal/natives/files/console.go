package files

import (
	"golang.org/x/sys/unix"

	"github.com/herago/herago/vm/internal/exec"
)

func (s *System) registerConsole(table exec.NativeTable) {
	add(table, throwsIO, exec.Methods{
		"encoding": exec.Constant(0), // the JDK then takes the default
		"echo":     s.echo,
		"istty": func(*exec.Thread, []exec.Value) (exec.Value, error) {
			return exec.Bool(s.isTerminal(0) && s.isTerminal(1)), nil
		},
		"ttyStatus": func(*exec.Thread, []exec.Value) (bits exec.Value, _ error) {
			for number := range int32(3) {
				bits |= exec.Bool(s.isTerminal(number)) << number
			}
			return bits, nil
		},
	}, "java/io/Console", "jdk/internal/io/JdkConsoleImpl")
}

func (s *System) isTerminal(number int32) bool {
	_, err := unix.IoctlGetTermios(s.numbered(number).fd, ioctlGetTerminal)
	return err == nil
}

// echo turns the terminal's echo on or off, and returns whether it was on.
func (s *System) echo(t *exec.Thread, args []exec.Value) (exec.Value, error) {
	t.Syscall(0)
	fd := s.numbered(0).fd
	terminal, err := unix.IoctlGetTermios(fd, ioctlGetTerminal)
	if err != nil {
		return 0, err
	}
	was := terminal.Lflag&unix.ECHO != 0
	if terminal.Lflag &^= unix.ECHO; args[0].Bool() {
		terminal.Lflag |= unix.ECHO
	}
	return exec.Bool(was), unix.IoctlSetTermios(fd, ioctlSetTerminal, terminal)
}
