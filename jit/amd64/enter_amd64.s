#include "textflag.h"

// func enter(stub uintptr)
//
// The frame is there so that BP is saved. The caller restores R14 and X15, as
// it does after any assembly function.
TEXT ·enter(SB), NOSPLIT, $8-8
	MOVQ stub+0(FP), AX
	CALL AX
	RET
