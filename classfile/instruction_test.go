package classfile_test

import (
	"testing"

	cf "github.com/herago/herago/classfile"
	"github.com/herago/herago/internal/classgen"
)

func TestDecode(t *testing.T) {
	for source, want := range map[string]cf.Instruction{
		"iconst_m1":             {Op: cf.IconstM1, Len: 1, Value: -1},
		"bipush -2":             {Op: cf.Bipush, Len: 2, Value: -2},
		"sipush -300":           {Op: cf.Sipush, Len: 3, Value: -300},
		"dstore_2":              {Op: cf.Dstore2, Len: 1, Index: 2},
		"iinc 200 -1":           {Op: cf.Iinc, Len: 3, Index: 200, Value: -1},
		"wide iinc 300 -400":    {Op: cf.Iinc, Wide: true, Len: 6, Index: 300, Value: -400},
		"wide ret 300":          {Op: cf.Ret, Wide: true, Len: 4, Index: 300},
		"ifnull -1":             {Op: cf.Ifnull, Len: 3, Target: 0},
		"goto_w 70000":          {Op: cf.GotoW, Len: 5, Target: 70001},
		"multianewarray #500 3": {Op: cf.Multianewarray, Len: 4, Index: 500, Value: 3},

		"tableswitch 2147483646 ( 5 -1 ) 9": {Op: cf.Tableswitch, Len: 23, Target: 10, Cases: []cf.Case{{1<<31 - 2, 6}, {1<<31 - 1, 0}}},
		"lookupswitch ( -7 5 ) 9":           {Op: cf.Lookupswitch, Len: 19, Target: 10, Cases: []cf.Case{{-7, 6}}},
	} {
		class := classgen.New("T", cf.Java5)
		code := mustLoad(t, class.Method(cf.AccStatic, "m", "()V", class.Code(0, 0, "nop "+source)).Bytes()).Methods[0].Code().Bytes
		got, err := cf.Decode(code, 1)
		equal(t, source, []any{got, err}, []any{want, nil})
		if _, err := cf.Decode(code[:len(code)-1], 1); err == nil {
			t.Errorf("%s decodes without its last byte", source)
		}
		if want.Cases == nil && testing.AllocsPerRun(1, func() { _, _ = cf.Decode(code, 1) }) > 0 {
			t.Errorf("decoding %s allocates", source)
		}
	}
}

func TestDecodeRefusesHugeSwitches(t *testing.T) {
	for _, code := range [][]byte{
		classgen.U2(0xAA00, 0, 0, 0, 0x8000, 0, 0x7FFF, 0xFFFF), // a table of every int
		classgen.U2(0xAB00, 0, 0, 0, 0x7FFF, 0xFFFF),
		classgen.U2(0xAB00, 0, 0, 0, 0xFFFF, 0xFFFF),
	} {
		if _, err := cf.Decode(code, 0); err == nil {
			t.Errorf("%x decodes", code)
		}
	}
}
