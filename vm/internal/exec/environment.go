package exec

import (
	"math"
	"strings"

	"github.com/herago/herago/classfile"
	"github.com/herago/herago/jit"
	"github.com/herago/herago/jit/ssa"
	"github.com/herago/herago/vm/internal/heap"
	"github.com/herago/herago/vm/internal/link"
)

// An environment is a Runtime as the compiler sees it, for one kind of core.
type environment struct {
	*Runtime
	kind    int
	forShow bool // the code will never run, so classes need not be initialised
}

func (env *environment) Method(id uint32) *ssa.Method {
	r := env.routine(env.Registry.Method(id))
	if r.Native != nil {
		if in := env.intrinsic(r); in.Does != 0 {
			return &ssa.Method{ID: id, FrameSize: r.frameSize, Intrinsic: in}
		}
	}
	if r.IR == nil || r.watched || r.inRegion {
		return nil
	}
	return env.profile(r)
}

// profile returns a prepared routine with what the interpreter has counted, on all kinds of core.
func (env *environment) profile(r *Routine) *ssa.Method {
	v := env.version(r, env.kind)
	m := &v.profile
	if m.ID == 0 {
		*m = ssa.Method{
			ID: r.ID, Func: r.IR, Charges: r.IR.Charges(env.tables[env.kind]), Counts: make([]uint32, len(r.IR.Edges)),
			FrameSize: r.frameSize, Receiver: !r.IsStatic(), Inline: r.HasJDKAnnotation("jdk/internal/vm/annotation/ForceInline"),
		}
	}
	if v.build != env.builds {
		v.build = env.builds
		clear(m.Counts)
		for _, edges := range r.edges {
			for i := range edges {
				m.Counts[i] += min(edges[i].count, math.MaxUint32-m.Counts[i])
			}
		}
	}
	return m
}

func (env *environment) Site(m *ssa.Method, instr int32) (site ssa.Site, resolved bool) {
	in := &m.Func.Code[instr]
	s := &env.routines[m.ID].sites[in.X]
	site = ssa.Site{Seen: [2]uint32{s.seen[0].class, s.seen[1].class}, Many: s.megamorphic, Null: s.sawNull, Offset: uint32(s.slot)}
	if s.class != nil {
		site.Class = s.class.ID
	}
	switch op := classfile.Opcode(s.Opcode); {
	case in.Op == jit.Invoke:
		return site, s.callee != nil && env.describeCall(&site, s)
	case op == classfile.Ldc:
		site.Stable, site.Final = 1, true
		return site, s.slot != 0
	case in.Op >= jit.New:
		return site, s.class != nil && (in.Op != jit.New || env.usable(&site, s.class))
	case s.field == nil:
		return site, false
	}
	f := s.field
	site.Offset, site.Volatile = f.Offset, f.Flags.Has(classfile.AccVolatile)
	if f.HasJDKAnnotation("jdk/internal/vm/annotation/Stable") {
		site.Stable = 1 + uint8(classfile.Dimensions(f.Descriptor))
	}
	if site.Final = isConstant(f) && f.Class.State == link.Initialised; site.Final {
		site.Stable = max(site.Stable, 1)
	}
	if site.Final && f.IsStatic() {
		env.constants[heap.Addr(f.Offset)] = true
	}
	return site, !f.IsStatic() || env.usable(&site, f.Class)
}

// isConstant reports whether the compiler may take a field for unchanging, once its class or object is set up.
func isConstant(f *link.Field) bool {
	c := f.Class
	switch {
	case !f.Flags.Has(classfile.AccFinal):
		return false
	case f.IsStatic():
		// Before version 53, any method of a class may write its final fields.
		return c.Name != "java/lang/System" && (c.Trusted || c.File.Major >= 53)
	}
	// Reflection cannot write these. The JDK itself changes a handle's form and a call site's target.
	return c.Hidden || c.Trusted && c.Package() == "java/lang/invoke" && f.Name != "form" && f.Name != "target"
}

// usable reports whether code may use a class without initialising it.
func (env *environment) usable(site *ssa.Site, c *link.Class) bool {
	if c.State == link.Initialising {
		site.Owner = env.initialising[c].thread.lockID()
	}
	return c.State == link.Initialising || c.State == link.Initialised || env.forShow
}

func (env *environment) describeCall(site *ssa.Site, s *site) (usable bool) {
	site.Method = s.callee.ID
	switch {
	case s.dispatch == virtual:
		if site.Dispatch = ssa.Virtual; s.class == s.callee.Class {
			site.Class = 0 // selecting a method tests that
		}
		if s.seen[0].target != nil && !s.severalTargets {
			site.Selected = s.seen[0].target.ID
		}
	case s.dispatch == invokeBasic:
		site.Dispatch = ssa.Handle
	case s.dispatch == linkToVirtual:
		site.Dispatch = ssa.MemberVirtual
	case s.dispatch == linkToDirect && strings.HasSuffix(s.callee.Name, "Static"):
		site.Dispatch = ssa.Member
	case s.dispatch == linkToDirect:
		site.Dispatch = ssa.MemberSpecial
	case s.hasReceiver:
		site.Dispatch = ssa.Special
	case classfile.Opcode(s.Opcode) == classfile.Invokestatic:
		return env.usable(site, s.callee.Class)
	}
	return true
}

func (env *environment) Class(id uint32) ssa.Class { return env.describeClass(id) }

func (rt *Runtime) describeClass(id uint32) ssa.Class {
	if id == 0 {
		return ssa.Class{}
	}
	c := rt.Class(id)
	layout := &rt.Heap.Layouts[id]
	class := ssa.Class{
		Element: ssa.Width(layout.ElementLog), Array: c.IsArray(), Primitive: c.Primitive != 0,
		Final: c.Element().Flags.Has(classfile.AccFinal),
	}
	if layout.RefArray {
		class.Component = c.Component.ID
	} else if !c.Finalises && !c.Flags.Has(classfile.AccAbstract|classfile.AccInterface) {
		class.Size = layout.Size
	}
	return class
}

func (env *environment) Catches(m *ssa.Method, index uint16) uint32 {
	if c := env.routines[m.ID].Class.Resolved(index); c != nil {
		return c.ID
	}
	return 0
}

func (env *environment) Is(class, typ uint32) bool {
	return env.Registry.Class(class).Is(env.Registry.Class(typ))
}

func (env *environment) Select(class, method uint32) uint32 { return env.selectNumber(class, method) }

func (env *environment) TypeRow(typ uint32) uint32 { return env.fillRow(ssa.TypeRows, typ) }

func (env *environment) MethodRow(method uint32) uint32 { return env.fillRow(ssa.MethodRows, method) }

func (env *environment) Peek(address uint64, w ssa.Width) int64 {
	v := env.Read(heap.Addr(address), "BSIJC"[w])
	if w == ssa.Bits64 {
		return v.Long()
	}
	return int64(v.Int())
}

// A rowMeaning says whether a row is for a type or for a method, and which.
type rowMeaning struct {
	root, number uint32
}

func (rt *Runtime) selectNumber(class, method uint32) uint32 {
	if class == 0 || method == 0 {
		return 0
	}
	target, err := rt.selectFor(class, rt.routine(rt.Method(method)))
	if err != nil {
		return 0
	}
	return target.ID
}

// fillRow returns an entry of a row, which it works out if it is zero.
func (rt *Runtime) fillRow(row, index uint32) uint32 {
	entry := rt.engine.Entry(row, index)
	switch {
	case *entry != 0 || row == ssa.NoRow:
	case row == ssa.ElementRow:
		*entry = rt.describeClass(index).Elements()
	case row == ssa.ComponentRows:
		*entry = rt.fillRow(ssa.TypeRows, rt.Class(index).Component.ID)
	case row == ssa.TypeRows || row == ssa.MethodRows:
		*entry = rt.engine.NewRow()
		rt.rows[*entry] = rowMeaning{row, index}
	case rt.rows[row].root == ssa.MethodRows:
		*entry = rt.selectNumber(index, rt.rows[row].number)
	case index == 0:
		*entry = ssa.IsNull
	case rt.Class(index).Is(rt.Class(rt.rows[row].number)):
		*entry = ssa.Is
	default:
		*entry = ssa.IsNot
	}
	return *entry
}
