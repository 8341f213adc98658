package cli

import (
	"github.com/herago/herago/vm"
	"github.com/spf13/cobra"
)

func (a *App) disasmCommand() *cobra.Command {
	var target targetFlags
	var machine machineFlags
	var method string
	c := &cobra.Command{
		Use:   "disasm [flags] TARGET",
		Short: "Print methods' bytecode, IR, scores, costs and machine code",
		Long: "Print methods' bytecode, IR, scores, cost on each kind of core and machine code: of all classes of\n" +
			"Foo.java or app.jar, or of the one class that Foo.class or a name stands for. The program does not run.",
		Args: needs("a class, a source file or a jar", 1, 1),
		RunE: func(c *cobra.Command, words []string) error {
			description, err := machine.one()
			if err != nil {
				return err
			}
			kit, err := target.jdk.find()
			if err != nil {
				return err
			}
			return target.target(words).Disassemble(c.Context(), kit, vm.Config{Machine: description}, method, a.Stdout)
		},
	}
	target.add(c)
	machine.add(c, "")
	c.Flags().StringVar(&method, "method", "", "list only the methods with this `name`, or Class.name")
	return c
}
