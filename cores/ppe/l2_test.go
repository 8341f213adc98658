package ppe

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/herago/herago/cores"
)

func TestAWholeLogGivesWhatSingleAccessesDo(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	config := &Config{LineBytes: 128, L2Bytes: 8192, L2Ways: 8}
	quick, plain := NewL2(config), NewL2(config)
	for range 1000 {
		log, salt := make([]cores.Miss, r.IntN(40)), r.Uint32N(2)*0x9E3779B1
		for i := range log {
			log[i] = cores.Miss{Key: r.Uint32N(70), Ref: r.Uint32()}
		}
		if got, want := quick.misses(log, salt), plain.accessAll(log, salt); got != want || !slices.Equal(quick.tags, plain.tags) {
			t.Fatalf("%d misses and tags %v, want %d and %v", got, quick.tags, want, plain.tags)
		}
	}
}
