package classgen

import (
	"math/rand/v2"
	"slices"

	"github.com/herago/herago/classfile"
)

// Mutate returns a class file after it changes a byte or two, most often in a method's code or stack map.
func Mutate(random *rand.Rand, original []byte) []byte {
	data := slices.Clone(original)
	regions := [][]byte{data}
	if class, err := classfile.Parse(data); err == nil && random.IntN(3) > 0 {
		for _, m := range class.Methods {
			if code := m.Code(); code != nil {
				regions = append(regions, code.Bytes, code.Bytes, m.Find("Code"), code.Find("StackMapTable"))
			}
		}
		regions = slices.DeleteFunc(regions, func(r []byte) bool { return len(r) == 0 })
	}
	region := regions[random.IntN(len(regions))]
	for range 1 + random.IntN(4)/3 {
		switch b := &region[random.IntN(len(region))]; random.IntN(4) {
		case 0:
			*b = byte(random.IntN(256))
		case 1:
			*b ^= 1 << random.IntN(8)
		case 2:
			*b += byte(random.IntN(7) - 3)
		default:
			*b = region[random.IntN(len(region))]
		}
	}
	return data
}
