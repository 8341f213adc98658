//go:build !linux

package sweep

import "syscall"

// childAttributes leave a run in the sweep's process group, as nothing else would end it with the sweep.
func childAttributes() *syscall.SysProcAttr { return nil }
