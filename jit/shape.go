package jit

// A shape describes an Op. In kinds, each of A, B and C is I, L, F, D or R, or
// K for the instruction's Kind, or - if it is not a register.
type shape struct {
	name  string
	kinds string
	flags uint8
}

const (
	jumps   = 1 << iota // ends a block
	throws              // may raise an exception
	stores              // reads A rather than writing it
	hasArgs             // reads its site's Args
)

func (op Op) String() string { return shapes[op].name }

// Jumps reports whether the operation ends a block.
func (op Op) Jumps() bool { return shapes[op].flags&jumps != 0 }

// Throws reports whether the operation may raise an exception.
func (op Op) Throws() bool { return shapes[op].flags&throws != 0 }

// IsIf reports whether the operation is a conditional branch.
func (op Op) IsIf() bool { return op >= IfEq && op <= IfNonNull }

// HasSite reports whether the operation's X names a Site.
func (op Op) HasSite() bool {
	return op >= GetFieldByte && op <= PutStatic || op >= New && op <= InstanceOf || op == Invoke
}

var kindLetters = [128]Kind{'I': Int, 'L': Long, 'F': Float, 'D': Double, 'R': Ref}

func (in *Instr) operandKind(i int) Kind {
	letter := shapes[in.Op].kinds[i]
	if letter == 'K' {
		return in.Kind
	}
	return kindLetters[letter]
}

// Def returns the kind of the value that the instruction leaves in A, or Void.
func (in *Instr) Def() Kind {
	if shapes[in.Op].flags&stores != 0 {
		return Void
	}
	return in.operandKind(0)
}

// Uses calls visit for each register that the instruction reads.
func (f *Func) Uses(in *Instr, visit func(Reg, Kind)) {
	flags := shapes[in.Op].flags
	if flags&stores != 0 {
		visit(in.A, in.Kind)
	}
	if k := in.operandKind(1); k != Void {
		visit(in.B, k)
	}
	if k := in.operandKind(2); k != Void {
		visit(in.C, k)
	}
	if flags&hasArgs != 0 {
		site := &f.Sites[in.X]
		for i, r := range site.Args {
			visit(r, site.Kinds[i])
		}
	}
}

// Successors calls visit for each edge that leaves a block, handlers aside.
func (f *Func) Successors(b *Block, visit func(edge int32)) {
	switch last := &f.Code[b.End-1]; {
	case last.Op == Goto || last.Op == Enter:
		visit(last.X)
	case last.Op.IsIf():
		visit(last.X)
		visit(last.X + 1)
	case last.Op == Switch:
		table := &f.Switches[last.X]
		for _, e := range table.Edges {
			visit(e)
		}
		visit(table.Default)
	}
}

var shapes = [NumOps]shape{
	Poll:          {"Poll", "---", 0},
	Ask:           {"Ask", "---", 0},
	Enter:         {"Enter", "---", jumps},
	Yield:         {"Yield", "---", 0},
	Const:         {"Const", "K--", 0},
	Move:          {"Move", "KK-", 0},
	AddInt:        {"AddInt", "III", 0},
	SubInt:        {"SubInt", "III", 0},
	MulInt:        {"MulInt", "III", 0},
	DivInt:        {"DivInt", "III", throws},
	RemInt:        {"RemInt", "III", throws},
	AndInt:        {"AndInt", "III", 0},
	OrInt:         {"OrInt", "III", 0},
	XorInt:        {"XorInt", "III", 0},
	ShlInt:        {"ShlInt", "III", 0},
	ShrInt:        {"ShrInt", "III", 0},
	UshrInt:       {"UshrInt", "III", 0},
	AddLong:       {"AddLong", "LLL", 0},
	SubLong:       {"SubLong", "LLL", 0},
	MulLong:       {"MulLong", "LLL", 0},
	DivLong:       {"DivLong", "LLL", throws},
	RemLong:       {"RemLong", "LLL", throws},
	AndLong:       {"AndLong", "LLL", 0},
	OrLong:        {"OrLong", "LLL", 0},
	XorLong:       {"XorLong", "LLL", 0},
	ShlLong:       {"ShlLong", "LLI", 0},
	ShrLong:       {"ShrLong", "LLI", 0},
	UshrLong:      {"UshrLong", "LLI", 0},
	AddFloat:      {"AddFloat", "FFF", 0},
	SubFloat:      {"SubFloat", "FFF", 0},
	MulFloat:      {"MulFloat", "FFF", 0},
	DivFloat:      {"DivFloat", "FFF", 0},
	RemFloat:      {"RemFloat", "FFF", 0},
	AddDouble:     {"AddDouble", "DDD", 0},
	SubDouble:     {"SubDouble", "DDD", 0},
	MulDouble:     {"MulDouble", "DDD", 0},
	DivDouble:     {"DivDouble", "DDD", 0},
	RemDouble:     {"RemDouble", "DDD", 0},
	AddIntImm:     {"AddIntImm", "II-", 0},
	MulIntImm:     {"MulIntImm", "II-", 0},
	DivIntImm:     {"DivIntImm", "II-", 0},
	RemIntImm:     {"RemIntImm", "II-", 0},
	AndIntImm:     {"AndIntImm", "II-", 0},
	OrIntImm:      {"OrIntImm", "II-", 0},
	XorIntImm:     {"XorIntImm", "II-", 0},
	ShlIntImm:     {"ShlIntImm", "II-", 0},
	ShrIntImm:     {"ShrIntImm", "II-", 0},
	UshrIntImm:    {"UshrIntImm", "II-", 0},
	AddLongImm:    {"AddLongImm", "LL-", 0},
	MulLongImm:    {"MulLongImm", "LL-", 0},
	AndLongImm:    {"AndLongImm", "LL-", 0},
	ShlLongImm:    {"ShlLongImm", "LL-", 0},
	ShrLongImm:    {"ShrLongImm", "LL-", 0},
	UshrLongImm:   {"UshrLongImm", "LL-", 0},
	NegInt:        {"NegInt", "II-", 0},
	NegLong:       {"NegLong", "LL-", 0},
	NegFloat:      {"NegFloat", "FF-", 0},
	NegDouble:     {"NegDouble", "DD-", 0},
	IntToLong:     {"IntToLong", "LI-", 0},
	IntToFloat:    {"IntToFloat", "FI-", 0},
	IntToDouble:   {"IntToDouble", "DI-", 0},
	LongToInt:     {"LongToInt", "IL-", 0},
	LongToFloat:   {"LongToFloat", "FL-", 0},
	LongToDouble:  {"LongToDouble", "DL-", 0},
	FloatToInt:    {"FloatToInt", "IF-", 0},
	FloatToLong:   {"FloatToLong", "LF-", 0},
	FloatToDouble: {"FloatToDouble", "DF-", 0},
	DoubleToInt:   {"DoubleToInt", "ID-", 0},
	DoubleToLong:  {"DoubleToLong", "LD-", 0},
	DoubleToFloat: {"DoubleToFloat", "FD-", 0},
	IntToByte:     {"IntToByte", "II-", 0},
	IntToChar:     {"IntToChar", "II-", 0},
	IntToShort:    {"IntToShort", "II-", 0},
	CmpLong:       {"CmpLong", "ILL", 0},
	CmpFloat:      {"CmpFloat", "IFF", 0},
	CmpDouble:     {"CmpDouble", "IDD", 0},
	IfEq:          {"IfEq", "-II", jumps},
	IfNe:          {"IfNe", "-II", jumps},
	IfLt:          {"IfLt", "-II", jumps},
	IfGe:          {"IfGe", "-II", jumps},
	IfGt:          {"IfGt", "-II", jumps},
	IfLe:          {"IfLe", "-II", jumps},
	IfEqImm:       {"IfEqImm", "-I-", jumps},
	IfNeImm:       {"IfNeImm", "-I-", jumps},
	IfLtImm:       {"IfLtImm", "-I-", jumps},
	IfGeImm:       {"IfGeImm", "-I-", jumps},
	IfGtImm:       {"IfGtImm", "-I-", jumps},
	IfLeImm:       {"IfLeImm", "-I-", jumps},
	IfSame:        {"IfSame", "-RR", jumps},
	IfNotSame:     {"IfNotSame", "-RR", jumps},
	IfNull:        {"IfNull", "-R-", jumps},
	IfNonNull:     {"IfNonNull", "-R-", jumps},
	Goto:          {"Goto", "---", jumps},
	Switch:        {"Switch", "-I-", jumps},
	Return:        {"Return", "-K-", jumps},
	Throw:         {"Throw", "-R-", jumps | throws},
	GetFieldByte:  {"GetFieldByte", "KR-", throws},
	GetFieldChar:  {"GetFieldChar", "KR-", throws},
	GetFieldShort: {"GetFieldShort", "KR-", throws},
	GetField32:    {"GetField32", "KR-", throws},
	GetField64:    {"GetField64", "KR-", throws},
	GetFieldRef:   {"GetFieldRef", "KR-", throws},
	PutField8:     {"PutField8", "KR-", throws | stores},
	PutField16:    {"PutField16", "KR-", throws | stores},
	PutField32:    {"PutField32", "KR-", throws | stores},
	PutField64:    {"PutField64", "KR-", throws | stores},
	PutFieldRef:   {"PutFieldRef", "KR-", throws | stores},
	GetStatic:     {"GetStatic", "K--", throws},
	PutStatic:     {"PutStatic", "K--", throws | stores},
	LoadByte:      {"LoadByte", "KRI", throws},
	LoadChar:      {"LoadChar", "KRI", throws},
	LoadShort:     {"LoadShort", "KRI", throws},
	Load32:        {"Load32", "KRI", throws},
	Load64:        {"Load64", "KRI", throws},
	LoadRef:       {"LoadRef", "KRI", throws},
	Store8:        {"Store8", "KRI", throws | stores},
	Store16:       {"Store16", "KRI", throws | stores},
	Store32:       {"Store32", "KRI", throws | stores},
	Store64:       {"Store64", "KRI", throws | stores},
	StoreRef:      {"StoreRef", "KRI", throws | stores},
	ArrayLength:   {"ArrayLength", "IR-", throws},
	New:           {"New", "R--", throws},
	NewArray:      {"NewArray", "RI-", throws},
	NewMultiArray: {"NewMultiArray", "R--", throws | hasArgs},
	CheckCast:     {"CheckCast", "-R-", throws},
	InstanceOf:    {"InstanceOf", "IR-", throws},
	MonitorEnter:  {"MonitorEnter", "-R-", throws},
	MonitorExit:   {"MonitorExit", "-R-", throws},
	Invoke:        {"Invoke", "K--", throws | hasArgs},
}
