package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/herago/herago/internal/spell"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// javaFlags are java's single-dash flags, with the long flags that they stand
// for. A long flag that ends in "=" takes the rest of the word as its value.
var javaFlags = [][2]string{
	{"-cp", "--class-path"}, {"-classpath", "--class-path"}, {"-jar", "--jar"},
	{"-ea", "--assertions"}, {"-enableassertions", "--assertions"},
	{"-da", "--assertions=false"}, {"-disableassertions", "--assertions=false"},
	{"-D", "--define="}, {"-Xmx", "--max-heap="}, {"-Xms", "--initial-heap="}, {"-Xss", "--max-stack="},
	{"-h", "--help"}, {"-help", "--help"},
}

// ownsRest annotates a command whose flags end at its first operand.
const ownsRest = "what follows the target is the program's"

// translate rewrites java's flags as long ones.
func translate(root *cobra.Command, args []string) ([]string, error) {
	i := slices.IndexFunc(root.Commands(), func(c *cobra.Command) bool { return c.Name() == args[0] })
	if i < 0 {
		return args, nil
	}
	command := root.Commands()[i]
	args = slices.Clone(args)
	for i := 1; i < len(args) && args[i] != "--"; i++ {
		if len(args[i]) < 2 || args[i][0] != '-' {
			if command.Annotations[ownsRest] != "" {
				break
			}
			continue
		}
		if args[i][1] != '-' {
			long, ok := longFlag(args[i])
			if !ok {
				return nil, unknownFlag(command, args[i])
			}
			args[i] = long
		}
		if f := command.Flags().Lookup(args[i][2:]); f != nil && f.NoOptDefVal == "" {
			i++
		}
	}
	return args, nil
}

func longFlag(word string) (string, bool) {
	for _, f := range javaFlags {
		if rest, ok := strings.CutPrefix(word, f[0]); ok && (rest == "" || strings.HasSuffix(f[1], "=")) {
			return f[1] + rest, true
		}
	}
	return "", false
}

// addModuleFlags passes --add-opens or --add-exports on to the JDK as java does: in numbered properties.
func addModuleFlags(properties map[string]string, verb string, values []string) error {
	for i, value := range values {
		source, targets, _ := strings.Cut(value, "=")
		if module, pkg, _ := strings.Cut(source, "/"); module == "" || pkg == "" || strings.Contains(pkg, "/") || strings.Trim(targets, ", ") == "" {
			return usagef("--add-%s is %q, but must be like java.base/java.lang=ALL-UNNAMED", verb, value)
		}
		properties[fmt.Sprintf("jdk.module.add%s.%d", verb, i)] = value
	}
	return nil
}

func flagError(c *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && c.HasParent() {
		return unknownFlag(c, "--"+unknown.GetSpecifiedName())
	}
	return usageError{err}
}

func unknownFlag(c *cobra.Command, word string) error {
	names := []string{"--help"}
	c.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
	for _, f := range javaFlags {
		if name, _, _ := strings.Cut(f[1], "="); slices.Contains(names, name) {
			names = append(names, f[0])
		}
	}
	return usagef("unknown flag %s; the nearest is %s", word, spell.Nearest(word, names))
}

// A size is a number of bytes, written as java's -Xmx takes it.
type size int64

func (s *size) Type() string   { return "size" }
func (s *size) String() string { return strconv.FormatInt(int64(*s), 10) }

func (s *size) Set(text string) error {
	digits := strings.TrimRight(text, "kKmMgGtT")
	shift := 0
	if unit := strings.ToLower(text[len(digits):]); unit != "" {
		shift = 10 * (1 + slices.Index([]string{"k", "m", "g", "t"}, unit))
	}
	n, err := strconv.ParseInt(digits, 10, 64)
	if err != nil || n <= 0 || n > math.MaxInt64>>shift || shift == 0 && digits != text {
		return errors.New("want a size such as 512k, 64m or 2g")
	}
	*s = size(n << shift)
	return nil
}
