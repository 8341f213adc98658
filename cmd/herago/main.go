// Herago runs Java programs on an emulated heterogeneous chip.
package main

import (
	"os"

	"github.com/herago/herago/cli"
)

func main() { os.Exit(cli.Main()) }
