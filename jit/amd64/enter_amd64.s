#include "textflag.h"
#include "funcdata.h"

// func enter(stub uintptr, s *Stack)
//
// It jumps to a stub, with where to come back to in BX, and then asks exited for
// the next. As neither jump is a call or a return, the processor goes on
// predicting the returns of both Go and the machine code. The stubs keep SP and
// BP; R14 and X15 are restored on the way into Go, as after any assembly.
TEXT ·enter(SB), 0, $16-16
	NO_LOCAL_POINTERS
	MOVQ stub+0(FP), AX

again:
	BYTE $0x48; BYTE $0x8d; BYTE $0x1d; LONG $2 // LEAQ 2(RIP), BX
	BYTE $0xff; BYTE $0xe0                      // JMP AX
	MOVQ  s+8(FP), AX
	MOVQ  AX, 0(SP)
	CALL  ·exited(SB)
	MOVQ  8(SP), AX
	TESTQ AX, AX
	JNZ   again
	RET
