#include "textflag.h"

// func misses8(tags *uint32, orders *[8][8]uint32, log []cores.Miss, salt, mask uint32) int64
TEXT ·misses8(SB), NOSPLIT, $0-56
	MOVQ  tags+0(FP), DI
	MOVQ  orders+8(FP), R8
	MOVQ  log_base+16(FP), SI
	MOVQ  log_len+24(FP), CX
	MOVL  salt+40(FP), R9
	MOVL  mask+44(FP), R10
	XORL  BX, BX
	TESTQ CX, CX
	JZ    done

next:
	MOVL         (SI), AX
	ADDL         R9, AX
	VMOVD        AX, X0
	VPBROADCASTD X0, Y0
	ANDL         R10, AX
	SHLQ         $5, AX
	VMOVDQU      (DI)(AX*1), Y1
	VPCMPEQD     Y0, Y1, Y2
	VMOVMSKPS    Y2, DX
	CMPL         DX, $1
	ADCQ         $0, BX
	ORL          $0x80, DX // a miss gives up the last way
	TZCNTL       DX, DX
	SHLL         $5, DX
	VMOVDQU      (R8)(DX*1), Y2
	VPERMD       Y1, Y2, Y1
	VPBLENDD     $1, Y0, Y1, Y1
	VMOVDQU      Y1, (DI)(AX*1)
	ADDQ         $8, SI
	DECQ         CX
	JNZ          next
	VZEROUPPER

done:
	MOVQ BX, ret+48(FP)
	RET
