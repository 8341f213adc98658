#include "textflag.h"

// func enter(stub uintptr)
//
// The stubs keep BP. The caller restores R14 and X15, as it does after any assembly function.
TEXT ·enter(SB), NOSPLIT|NOFRAME, $0-8
	MOVQ stub+0(FP), AX
	JMP  AX
