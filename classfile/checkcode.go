package classfile

const maxCodeLength = 65535

func (k *checker) code(m *Member) {
	code := m.Code()
	switch {
	case code == nil:
		k.fail("Code segment of method %s has wrong length", m.Name)
		return
	case len(code.Bytes) == 0 || len(code.Bytes) > maxCodeLength:
		k.fail("Invalid method Code length %d", len(code.Bytes))
	case m.ArgSlots() > code.MaxLocals:
		k.fail("Arguments of method %s can't fit into locals", m.Name)
	}
	for _, h := range code.Handlers {
		if h.Start >= h.End || h.End > len(code.Bytes) {
			k.fail("Illegal exception table range")
		} else if h.Target >= len(code.Bytes) {
			k.fail("Illegal exception table handler")
		}
		k.optional(h.CatchType, TagClass)
	}
	var variables, generics []variable
	k.attributes(code.Attributes, inCode, func(name string, r *reader) {
		switch name {
		case "LineNumberTable":
			for n := r.u2(); n > 0 && !r.short; n-- {
				if pc, _ := r.u2(), r.u2(); int(pc) >= len(code.Bytes) {
					k.fail("Invalid pc in LineNumberTable")
				}
			}
		case "LocalVariableTable":
			variables = append(variables, k.variables(code, r, true)...)
		case "LocalVariableTypeTable":
			generics = append(generics, k.variables(code, r, false)...)
		}
	})
	if k.Major >= Java5 && len(variables) > 0 {
		k.matchVariables(variables, generics)
	}
}

// A variable is what identifies an entry of a LocalVariableTable or LocalVariableTypeTable.
type variable struct{ start, length, name, slot uint16 }

func (k *checker) variables(code *Code, r *reader, hasDescriptors bool) []variable {
	return list(r, 10, func() variable {
		start, length, name, descriptor, slot := r.u2(), r.u2(), r.u2(), k.utf8(r.u2()), r.u2()
		k.spelling(k.utf8(name), fieldSyntax)
		slots := 1
		if hasDescriptors {
			k.spelling(descriptor, fieldTypeSyntax)
			slots = Slots(descriptor)
		}
		if int(start) >= len(code.Bytes) || int(start)+int(length) > len(code.Bytes) {
			k.fail("Invalid pc range in local variable table")
		} else if int(slot)+slots > code.MaxLocals {
			k.fail("Invalid index %d in local variable table", slot)
		}
		return variable{start, length, name, slot}
	})
}

// matchVariables checks that no variable is listed twice, and that each generic one is listed.
func (k *checker) matchVariables(variables, generics []variable) {
	unmatched := make(map[variable]bool, len(variables))
	for _, v := range variables {
		if unmatched[v] {
			k.fail("Duplicated LocalVariableTable attribute entry '%s'", k.UTF8(v.name))
		}
		unmatched[v] = true
	}
	for _, v := range generics {
		if !unmatched[v] {
			k.fail("LocalVariableTypeTable entry for '%s' does not match any LocalVariableTable entry", k.UTF8(v.name))
		}
		delete(unmatched, v)
	}
}
