package ssa

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func nestOf(graph [][]int32) *nest {
	return findLoops(len(graph), 0, func(node int32, visit func(int32)) {
		for _, s := range graph[node] {
			visit(s)
		}
	})
}

func TestLoopsNest(t *testing.T) {
	// 1 to 4 are a loop, with one of 2 and 3 inside it; 5 is a loop by itself.
	n := nestOf([][]int32{{1}, {2, 5}, {3, 4}, {2}, {1}, {5, 6}, {}})
	if want := []int32{nowhere, 1, 2, 2, 1, 5, nowhere}; n.irreducible || !slices.Equal(n.header, want) {
		t.Errorf("the headers are %v, want %v", n.header, want)
	}
	if got := n.around(3); !slices.Equal(got, []int32{1, 2}) {
		t.Errorf("the loops around 3 are %v", got)
	}
}

func TestALoopWithTwoEntriesIsIrreducible(t *testing.T) {
	if !nestOf([][]int32{{1, 2}, {2}, {1}}).irreducible {
		t.Error("it was taken for reducible")
	}
}

func TestDominanceAgreesWithWalkingUpTheTree(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	blocks := []*Block{{}}
	for range 300 {
		b := new(Block)
		b.setDominator(blocks[max(0, len(blocks)-1-r.IntN(3))])
		blocks = append(blocks, b)
	}
	for _, a := range blocks {
		for _, b := range blocks {
			up := b
			for up != nil && up != a {
				up = up.parent
			}
			if a.dominates(b) != (up == a) {
				t.Fatalf("wrong for blocks at depths %d and %d", a.depth, b.depth)
			}
		}
	}
}
