#include "textflag.h"
#include "funcdata.h"
#include "go_asm.h"

// func enter(stub uintptr, s *Stack)
//
// It jumps to a stub, with where to come back to in BX, and then asks exited for
// the next. As neither jump is a call or a return, the processor goes on
// predicting the returns of both Go and the machine code. The stubs keep SP and
// BP; R14 and X15 are restored on the way into Go, as after any assembly.
TEXT ·enter(SB), 0, $32-16
	NO_LOCAL_POINTERS
	MOVQ stub+0(FP), AX

again:
	BYTE $0x48; BYTE $0x8d; BYTE $0x1d; LONG $2 // LEAQ 2(RIP), BX
	BYTE $0xff; BYTE $0xe0                      // JMP AX
	MOVQ  s+8(FP), DX
	TESTQ AX, AX
	JNZ   apply
	MOVQ  DX, 0(SP)
	CALL  ·exited(SB)
	MOVQ  8(SP), AX
	TESTQ AX, AX
	JNZ   again
	RET

	// The code names its next stub, and only wants function CX applied to X0, X1 and X2.
	// A function value is called by Go's register convention (cmd/compile/abi-internal.md),
	// which lets it spill those to the first three words.
apply:
	MOVQ  AX, 24(SP)
	MOVQ  Stack_engine(DX), DX
	MOVQ  Engine_Functions(DX), DX
	MOVQ  (DX)(CX*8), DX
	MOVQ  (TLS), R14
	XORPS X15, X15
	MOVQ  (DX), AX
	CALL  AX
	MOVQ  24(SP), AX
	JMP   again
