package scheduler

import "fmt"

// Plain returns the Entry of a Policy that has no parameters.
func Plain(p Policy, about string) Entry {
	return Entry{Name: p.Name(), About: about, New: func(Args) Policy { return p }}
}

// Builtin returns the policies that come with herago.
func Builtin() Catalog {
	affinity := DefaultAffinity()
	return Catalog{
		Plain(Static{}, "threads stay on the first kind of core"),
		Plain(SPE{}, "threads, main too, live on the second kind"),
		Plain(Spread{}, "threads take any idle core"),
		Plain(Annotation{}, "calls run where their annotations say"),
		{
			Name: "affinity", About: "arithmetic calls visit the second kind (Warnock); the default",
			Params: []Param{
				{Name: "alpha", Default: fmt.Sprint(affinity.Alpha), Min: 0.001, Max: 1, About: "the weight of the newest quantum"},
				{Name: "threshold", Default: fmt.Sprint(affinity.Threshold), Max: 1, About: "the share of arithmetic that divides the kinds"},
			},
			New: func(a Args) Policy { return Affinity{Alpha: a.Number("alpha"), Threshold: a.Number("threshold")} },
		},
		Plain(Chaos{}, "random placement and preemption, to find races"),
	}
}
