package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is set by the linker in release archives.
var release string

const module = "github.com/herago/herago"

func version() string {
	name := release
	if info, ok := debug.ReadBuildInfo(); ok && name == "" {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == module {
				name = m.Version
			}
		}
	}
	return fmt.Sprintf("%s (%s, %s/%s)", name, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
