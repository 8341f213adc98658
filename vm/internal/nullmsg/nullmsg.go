// Package nullmsg words the message of a NullPointerException as HotSpot does
// (JEP 358): what could not be done, and which expression was null.
package nullmsg

import (
	"fmt"
	"strings"

	cf "github.com/herago/herago/classfile"
	"github.com/herago/herago/vm/internal/link"
)

type method struct {
	class  *cf.Class
	member *cf.Member
	code   *cf.Code
	states map[int]*state // by pc
	steps  int            // spent on describing
}

const (
	maxDetail = 5    // the most fields and arrays that an expression goes through
	maxSteps  = 1000 // indexes may nest without end
)

// Explain returns the message, in modified UTF-8, for a null at an instruction of
// a verified method. It is empty if that instruction is not one that finds nulls.
func Explain(class *cf.Class, member *cf.Member, pc int) string {
	m := &method{class: class, member: member, code: member.Code()}
	if m.code == nil || pc < 0 || pc >= len(m.code.Bytes) {
		return ""
	}
	in, err := cf.Decode(m.code.Bytes, pc)
	if err != nil {
		return ""
	}
	action := m.action(in)
	if action == "" {
		return ""
	}
	m.analyse(pc)
	pops, _ := m.effect(in)
	switch text, isCall := m.describe(pc, pops-1, maxDetail); {
	case text == "":
		return action
	case isCall:
		return action + ` because the return value of "` + text + `" is null`
	default:
		return action + ` because "` + text + `" is null`
	}
}

var elementTypes = [...]string{"int", "long", "float", "double", "object", "byte/boolean", "char", "short"}

func (m *method) action(in cf.Instruction) string {
	switch op, ref := in.Op, m.class.Ref(in.Index); {
	case op >= cf.Iaload && op <= cf.Saload:
		return "Cannot load from " + elementTypes[op-cf.Iaload] + " array"
	case op >= cf.Iastore && op <= cf.Sastore:
		return "Cannot store to " + elementTypes[op-cf.Iastore] + " array"
	case op == cf.Arraylength:
		return "Cannot read the array length"
	case op == cf.Athrow:
		return "Cannot throw exception"
	case op == cf.Monitorenter:
		return "Cannot enter synchronized block"
	case op == cf.Monitorexit:
		return "Cannot exit synchronized block"
	case op == cf.Getfield:
		return `Cannot read field "` + ref.Name + `"`
	case op == cf.Putfield:
		return `Cannot assign field "` + ref.Name + `"`
	case op == cf.Invokevirtual || op == cf.Invokeinterface || op == cf.Invokespecial && ref.Name != "<init>":
		return `Cannot invoke "` + methodName(ref) + `"`
	}
	return ""
}

// describe returns the expression for a slot of the stack before an instruction, or "".
func (m *method) describe(pc, depth, detail int) (text string, isCall bool) {
	source := m.states[pc].source(depth)
	if m.steps++; source == unknown || detail == 0 || m.steps > maxSteps {
		return "", false
	}
	in, _ := cf.Decode(m.code.Bytes, source)
	part := func(depth, detail int) string {
		if text, _ := m.describe(source, depth, detail); text != "" {
			return text
		}
		return "..."
	}
	switch op, ref := in.Op, m.class.Ref(in.Index); {
	case op == cf.Iload || op == cf.Aload || op >= cf.Iload0 && op <= cf.Iload3 || op >= cf.Aload0 && op <= cf.Aload3:
		return m.local(int(in.Index), source, m.states[pc]), false
	case op == cf.AconstNull:
		return "null", false
	case op >= cf.IconstM1 && op <= cf.Iconst5 || op == cf.Bipush || op == cf.Sipush:
		return fmt.Sprint(in.Value), false
	case op == cf.Iaload || op == cf.Aaload:
		return part(1, detail-1) + "[" + part(0, detail) + "]", false
	case op == cf.Getstatic:
		return className(ref.Class) + "." + ref.Name, false
	case op == cf.Getfield:
		if object, _ := m.describe(source, 0, detail-1); object != "" {
			return object + "." + ref.Name, false
		}
		return ref.Name, false
	case op >= cf.Invokevirtual && op <= cf.Invokeinterface:
		return methodName(ref), true
	}
	return "", false
}

func (m *method) local(slot, pc int, s *state) string {
	for _, v := range m.code.LocalVariables() {
		if v.Slot == slot && v.Start <= pc && pc <= v.End {
			return v.Name
		}
	}
	if slot < 64 && s.written>>slot&1 == 0 {
		next := 0
		if !m.member.Flags.Has(cf.AccStatic) {
			if next++; slot == 0 {
				return "this"
			}
		}
		params, _ := cf.SplitMethod(m.member.Descriptor)
		for i, p := range params {
			if next += cf.Slots(p); slot < next {
				return fmt.Sprintf("<parameter%d>", i+1)
			}
		}
	}
	return fmt.Sprintf("<local%d>", slot)
}

func className(internal string) string {
	if internal == "java/lang/Object" || internal == "java/lang/String" {
		return strings.TrimPrefix(internal, "java/lang/")
	}
	return strings.ReplaceAll(internal, "/", ".")
}

func methodName(ref cf.Ref) string {
	params, _ := cf.SplitMethod(ref.Descriptor)
	for i, p := range params {
		// HotSpot shortens by prefix here, so StringBuilder loses its package too.
		params[i] = cf.FromText(link.TypeName(p))
		if strings.HasPrefix(params[i], "java.lang.Object") || strings.HasPrefix(params[i], "java.lang.String") {
			params[i] = strings.TrimPrefix(params[i], "java.lang.")
		}
	}
	return className(ref.Class) + "." + ref.Name + "(" + strings.Join(params, ", ") + ")"
}
