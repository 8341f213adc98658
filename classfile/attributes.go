package classfile

import "iter"

// Attributes are the undecoded attributes of a class, a member, a record
// component or a method's code. Each decoder parses its attribute anew, and
// gives a zero value if it is absent.
type Attributes struct {
	pool *Pool
	data []byte // whole attributes, one after another
}

func readAttributes(r *reader, pool *Pool) Attributes {
	count := r.u2()
	start := r.pos
	for ; count > 0 && !r.short; count-- {
		r.u2()
		r.bytes(int(r.u4()))
	}
	if r.short {
		return Attributes{pool: pool}
	}
	return Attributes{pool, r.data[start:r.pos]}
}

// raw yields each attribute's name index and content.
func (a Attributes) raw(yield func(name uint16, content []byte) bool) {
	for r := (reader{data: a.data}); r.left() > 0; {
		if !yield(r.u2(), r.bytes(int(r.u4()))) {
			return
		}
	}
}

// All yields the name and content of each attribute, in the file's order.
func (a Attributes) All() iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		a.raw(func(name uint16, content []byte) bool { return yield(a.pool.UTF8(name), content) })
	}
}

// Find returns the content of the first attribute with this name. It is nil
// only if there is none.
func (a Attributes) Find(name string) []byte {
	for index, content := range a.raw {
		if a.pool.UTF8(index) == name {
			return content
		}
	}
	return nil
}

func (a Attributes) open(name string) *reader { return &reader{data: a.Find(name)} }

// constant finds an attribute that is one pool index, and returns that.
func (a Attributes) constant(name string) uint16 { return a.open(name).u2() }

func (a Attributes) text(name string) string {
	if a.pool == nil {
		return ""
	}
	return a.pool.UTF8(a.constant(name))
}

// ConstantValue returns the pool index of a field's initial value, or 0.
func (a Attributes) ConstantValue() uint16 { return a.constant("ConstantValue") }

// Signature returns the generic signature of a class, member or record component.
func (a Attributes) Signature() string { return a.text("Signature") }

// Exceptions returns the classes in a method's throws clause.
func (m *Member) Exceptions() []string { return m.pool.classNames(m.open("Exceptions")) }

// A Parameter is a method parameter as reflection shows it.
type Parameter struct {
	NameIndex uint16 // 0 if it has no name
	Name      string
	Flags     Flags
}

// MethodParameters returns a method's parameters, if the compiler recorded them.
func (m *Member) MethodParameters() []Parameter {
	r := m.open("MethodParameters")
	return items(r, int(r.u1()), 4, func() Parameter {
		name := r.u2()
		return Parameter{name, m.pool.UTF8(name), Flags(r.u2())}
	})
}

// SourceFile returns the name of the file that the class was compiled from.
func (c *Class) SourceFile() string { return c.text("SourceFile") }

// NestHost returns the class whose nest c claims to belong to.
func (c *Class) NestHost() string { return c.ClassName(c.constant("NestHost")) }

// NestMembers returns the other classes of the nest that c hosts.
func (c *Class) NestMembers() []string { return c.classNames(c.open("NestMembers")) }

// PermittedSubclasses returns the classes that may extend a sealed class.
func (c *Class) PermittedSubclasses() []string { return c.classNames(c.open("PermittedSubclasses")) }

// A BootstrapMethod computes dynamic constants and call sites.
type BootstrapMethod struct {
	Handle uint16   // pool index of a TagMethodHandle
	Args   []uint16 // pool indexes of its static arguments
}

// BootstrapMethods returns the table that [Dynamic.Bootstrap] indexes.
func (c *Class) BootstrapMethods() []BootstrapMethod {
	return readBootstrapMethods(c.open("BootstrapMethods"))
}

func readBootstrapMethods(r *reader) []BootstrapMethod {
	return list(r, 4, func() BootstrapMethod { return BootstrapMethod{r.u2(), list(r, 2, r.u2)} })
}

// An InnerClass describes a nested class that a class is, declares or uses.
type InnerClass struct {
	Inner string
	Outer string // empty for a local or anonymous class
	Name  string // the simple name; empty for an anonymous class
	Flags Flags
}

// InnerClasses returns the class's table of nested classes.
func (c *Class) InnerClasses() []InnerClass {
	r := c.open("InnerClasses")
	return list(r, 8, func() InnerClass {
		return InnerClass{c.ClassName(r.u2()), c.ClassName(r.u2()), c.UTF8(r.u2()), Flags(r.u2())}
	})
}

// EnclosingMethod returns where a local or anonymous class is declared. The
// name and descriptor are empty if that is in an initialiser.
func (c *Class) EnclosingMethod() (class, name, descriptor string) {
	r := c.open("EnclosingMethod")
	class = c.ClassName(r.u2())
	name, descriptor = c.NameAndType(r.u2())
	return class, name, descriptor
}

// A RecordComponent is one component of a record class.
type RecordComponent struct {
	Name, Descriptor string
	Attributes
}

// Record returns a record's components, and whether c is a record.
func (c *Class) Record() (components []RecordComponent, ok bool) {
	r := c.open("Record")
	return c.readRecord(r), r.data != nil
}

func (c *Class) readRecord(r *reader) []RecordComponent {
	return list(r, 6, func() RecordComponent {
		return RecordComponent{c.UTF8(r.u2()), c.UTF8(r.u2()), readAttributes(r, &c.Pool)}
	})
}
