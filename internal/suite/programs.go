package suite

// Tags of the sorts of program.
const (
	scalable   = "scalable"   // more cores make it faster in proportion
	locks      = "locks"      // threads wait for monitors, locks or semaphores
	pipeline   = "pipeline"   // threads hand work on to each other
	barrier    = "barrier"    // threads wait for the slowest, again and again
	uneven     = "uneven"     // some threads have far more to do than others
	forkJoin   = "fork-join"  // threads steal each other's tasks
	memory     = "memory"     // some threads mostly wait for memory
	allocation = "allocation" // it makes much garbage
	sleepers   = "sleepers"   // threads sleep between short bursts
	single     = "single"     // it has one thread
	library    = "library"    // it drives software from outside the JDK
)

// Every program has one of these tags too. A policy's constants may be fitted to the first half only.
const (
	Tuning  = "tuning"
	HeldOut = "held-out"
)

// All returns the built-in programs.
func All() []Program {
	return []Program{
		plain("Fractal", Tuning, scalable),
		plain("OptionPrices", Tuning, scalable),
		plain("Orbits", HeldOut, scalable),
		plain("Digests", HeldOut, scalable),

		plain("Bank", Tuning, locks),
		plain("Convoy", Tuning, locks),
		plain("Catalogue", HeldOut, locks),
		plain("Turnstile", HeldOut, locks),
		plain("Almanac", HeldOut, locks),
		plain("Moorings", HeldOut, locks),

		plain("AssemblyLine", Tuning, pipeline),
		plain("Subtitles", HeldOut, pipeline),
		plain("Filters", HeldOut, pipeline),
		plain("Refinery", HeldOut, pipeline, uneven),

		plain("Heat", Tuning, barrier),
		plain("Galaxy", Tuning, barrier),
		plain("Elimination", Tuning, barrier),
		plain("Lockstep", Tuning, barrier),
		plain("Ripples", HeldOut, barrier),
		plain("Seasons", HeldOut, barrier, uneven),
		plain("Ballots", HeldOut, barrier),

		plain("Stragglers", Tuning, uneven),
		plain("Factors", HeldOut, uneven),
		plain("Builds", HeldOut, uneven),

		plain("Queens", Tuning, forkJoin, scalable),
		plain("Subsets", HeldOut, forkJoin),
		plain("Initials", HeldOut, forkJoin),

		plain("Lookups", Tuning, memory),
		plain("Rambles", HeldOut, memory),

		plain("Invoices", Tuning, allocation, scalable),
		plain("Polygons", HeldOut, allocation),

		plain("Animation", Tuning, sleepers),
		plain("Visitors", HeldOut, sleepers),

		plain("Calculator", Tuning, single),
		plain("Mazes", HeldOut, single),

		plain("Lucene", Tuning, library).with("liblucene8-java", "lucene-core-8*.jar"),
		plain("Derby", Tuning, library).with("libderby-java", "derby.jar"),
		plain("Sunflow", Tuning, library).with("libsunflow-java", "sunflow.jar", "janino.jar"),
		plain("Xalan", Tuning, library).with("libxalan2-java", "xalan2.jar", "serializer.jar"),
		plain("H2", Tuning, library).with("libh2-java", "h2.jar"),
		plain("Rhino", Tuning, library).with("librhino-java", "js.jar"),
		plain("Tokens", Tuning, library).with("liblucene8-java", "lucene-core-8*.jar"),
		plain("Searches", HeldOut, library).with("liblucene8-java", "lucene-core-8*.jar"),
		plain("Totals", HeldOut, library).with("libh2-java", "h2.jar"),
	}
}

func plain(name string, tags ...string) Program { return Program{Name: name, Tags: tags} }

func (p Program) with(debianPackage string, jars ...string) Program {
	p.Package, p.Jars = debianPackage, jars
	return p
}
