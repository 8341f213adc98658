package sweep

import "syscall"

// childAttributes keep the terminal's Ctrl-C from a run, and end the run if the sweep is killed.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
