package cli

import (
	"github.com/herago/herago/internal/experiment"
	"github.com/spf13/cobra"
)

func (a *App) scoreCommand() *cobra.Command {
	var target targetFlags
	var format formatFlag
	c := &cobra.Command{
		Use:   "score [flags] TARGET",
		Short: "Print the affinity scores of methods and their loops",
		Long:  "Print the affinity scores of methods and their loops: of all classes of Foo.java or app.jar,\nor of the one class that Foo.class or a name stands for.",
		Args:  needs("a class, a source file or a jar", 1, 1),
		RunE: func(c *cobra.Command, words []string) error {
			classes, err := target.target(words).Classes(c.Context(), target.jdk.find)
			if err != nil {
				return err
			}
			scores, err := experiment.Score(classes)
			if err != nil {
				return err
			}
			return scores.Table().Write(a.Stdout, format.format())
		},
	}
	target.add(c)
	format.add(c)
	return c
}
