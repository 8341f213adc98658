package ssa

import "slices"

const nowhere = -1

// A nest is the loop structure of a graph whose nodes are numbers.
type nest struct {
	order       []int32 // the reachable nodes, in reverse postorder
	rank        []int32 // by node: its place in order, or nowhere
	header      []int32 // by node: the header of its innermost loop, which may be itself, or nowhere
	outer       []int32 // by header: that of the loop around its own, or nowhere
	irreducible bool    // some loop has two ways in
}

// findLoops analyses a graph. Of a node's successors, the last comes first in the order.
func findLoops(nodes int, root int32, successors func(node int32, visit func(int32))) *nest {
	all := slices.Repeat([]int32{nowhere}, 4*nodes)
	n := &nest{rank: all[:nodes], header: all[nodes : 2*nodes], outer: all[2*nodes : 3*nodes]}
	type edge struct{ from, next int32 }
	var edges []edge
	firstIn := all[3*nodes:]
	from := root
	var walk func(int32)
	walk = func(node int32) {
		if len(n.order) > 0 || n.rank[root] != nowhere {
			edges = append(edges, edge{from, firstIn[node]})
			firstIn[node] = int32(len(edges) - 1)
		}
		if n.rank[node] == nowhere {
			n.rank[node] = 0
			caller := from
			from = node
			successors(node, walk)
			from = caller
			n.order = append(n.order, node)
		}
	}
	walk(root)
	slices.Reverse(n.order)
	for i, node := range n.order {
		n.rank[node] = int32(i)
	}

	var work []int32
	for _, h := range slices.Backward(n.order) {
		for e := firstIn[h]; e != nowhere; e = edges[e].next {
			if n.rank[edges[e].from] >= n.rank[h] {
				n.header[h], work = h, append(work, edges[e].from)
			}
		}
		for len(work) > 0 {
			node := n.outermost(work[len(work)-1])
			work = work[:len(work)-1]
			switch {
			case node == h:
				continue
			case n.rank[node] < n.rank[h]:
				n.irreducible = true
				continue
			case n.header[node] == node:
				n.outer[node] = h
			default:
				n.header[node] = h
			}
			for e := firstIn[node]; e != nowhere; e = edges[e].next {
				work = append(work, edges[e].from)
			}
		}
	}
	return n
}

// outermost returns the header of the widest loop found so far around a node, or else the node.
func (n *nest) outermost(node int32) int32 {
	for h := n.header[node]; h != nowhere; h = n.outer[h] {
		node = h
	}
	return node
}

// around returns the headers of the loops around a node, from the outermost in.
func (n *nest) around(node int32) []int32 {
	var headers []int32
	for h := n.header[node]; h != nowhere; h = n.outer[h] {
		headers = append(headers, h)
	}
	slices.Reverse(headers)
	return headers
}

func (n *nest) contains(header, node int32) bool {
	h := n.header[node]
	for h != nowhere && h != header {
		h = n.outer[h]
	}
	return h == header
}
