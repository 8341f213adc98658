package vm

import (
	"context"
	"errors"
	"fmt"

	"github.com/herago/herago/classfile"
	"github.com/herago/herago/vm/internal/boot"
	"github.com/herago/herago/vm/internal/classpath"
	"github.com/herago/herago/vm/internal/exec"
	"github.com/herago/herago/vm/internal/link"
	"github.com/herago/herago/vm/internal/throw"
)

// Run runs a program as java does: the main method of a class, then its other
// threads until only daemons are left, then its shutdown hooks.
//
// The error is nil if java's exit code would be 0. Otherwise it is an *ExitError,
// a *LaunchError, a *DeadlockError, an *Exception that ended main (which the
// guest has printed too), machine.ErrMaxTime, or that of ctx.
func (v *VM) Run(ctx context.Context, class string, args ...string) error {
	return programError(v.do(ctx, v.resume, v.program(class, args)))
}

// CheckMain returns the *LaunchError that Run would, and runs none of the program.
func (v *VM) CheckMain(ctx context.Context, class string) error {
	return v.do(ctx, v.resume, func(t *exec.Thread) error {
		_, _, err := v.findMain(t, class)
		return err
	})
}

// programError drops the error of a program that exited with code 0.
func programError(err error) error {
	if exit, ok := err.(*ExitError); ok && exit.Code == 0 {
		return nil
	}
	return err
}

func (v *VM) program(class string, args []string) func(*exec.Thread) error {
	return func(t *exec.Thread) error {
		c, main, err := v.findMain(t, class)
		if err != nil {
			return err
		}
		var uncaught error
		if err = callMain(t, c, main, args); err != nil {
			e, exception := v.catch(t, err)
			uncaught, err = e, t.Throw(exception)
		}
		t.Finish(err)
		t.AwaitOthers()
		if err := boot.Attach(t, v.mainGroup, "main"); err != nil {
			return err
		}
		if _, err := t.Upcall("java/lang/Shutdown", "shutdown", ""); err != nil {
			return v.exported(t, err)
		}
		return uncaught
	}
}

const mainDescriptor = "([Ljava/lang/String;)V"

func (v *VM) findMain(t *exec.Thread, class string) (*link.Class, *link.Method, error) {
	defer t.VMWork()()
	name := link.InternalName(class)
	class = link.ExternalName(name)
	fail := func(format string, err error) error {
		return &LaunchError{fmt.Sprintf(format, class, v.exported(t, err))}
	}
	loader, err := t.CallJDK("java/lang/ClassLoader", "getSystemClassLoader", "")
	var c *link.Class
	if err == nil {
		c, err = t.Find(t, t.LoaderOf(loader.Ref()), name)
	}
	if errors.Is(err, throw.ClassNotFound) || errors.Is(err, throw.NoClassDefFound) {
		return nil, nil, fail("Could not find or load main class %s\nCaused by: %v", err)
	} else if err != nil {
		return nil, nil, fail("LinkageError occurred while loading main class %s\n\t%v", err)
	}
	if err := t.Link(t, c); err != nil {
		return nil, nil, fail("Unable to initialize main class %s\nCaused by: %v", err)
	}
	if t.Version.LaunchesInstanceMain() {
		for _, descriptor := range []string{mainDescriptor, "()V"} {
			if m := c.LookUpMethod("main", descriptor); m != nil && !m.Flags.Has(classfile.AccPrivate) {
				return c, m, nil
			}
		}
	}
	fault := "not found"
	if m := c.LookUpMethod("main", mainDescriptor); m != nil && m.Flags.Has(classfile.AccPublic) {
		if m.IsStatic() {
			return c, m, nil
		}
		fault = "is not static"
	}
	return nil, nil, &LaunchError{fmt.Sprintf("Main method %s in class %s, please define the main method as:\n   public static void main(String[] args)", fault, class)}
}

func callMain(t *exec.Thread, c *link.Class, main *link.Method, args []string) error {
	if err := t.Initialise(c); err != nil {
		return err
	}
	var params []exec.Value
	call := t.Call
	if !main.IsStatic() {
		constructor := c.Method("<init>", "()V")
		if constructor == nil || c.Flags.Has(classfile.AccAbstract) {
			return throw.NoSuchMethod.With("%s has no constructor without arguments", c)
		}
		instance, err := t.Instantiate(constructor)
		if err != nil {
			return err
		}
		params, call = append(params, exec.Value(instance)), t.CallVirtual
	}
	if main.Descriptor == mainDescriptor {
		params = append(params, exec.Value(t.NewStrings(args)))
	}
	_, err := call(main, params...)
	return err
}

// MainClass returns the class that a jar's manifest names as its Main-Class.
func MainClass(jar string) (string, error) {
	entry, err := classpath.OpenJar(jar, 0)
	if err != nil {
		return "", &LaunchError{fmt.Sprintf("Invalid or corrupt jarfile %s: %v", jar, err)}
	}
	defer entry.Close()
	if class := entry.Manifest.MainClass(); class != "" {
		return link.ExternalName(class), nil
	}
	return "", &LaunchError{"no main manifest attribute, in " + jar}
}
