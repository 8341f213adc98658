package cores

// A Space is the address space of one VM: what the caches need to know about
// the things that references and method numbers stand for.
type Space interface {
	// Shape returns the size of an object and, for an array, the log2 of the
	// size of its elements. That is -1 for any other object.
	Shape(ref uint32) (bytes int64, elementSizeLog int)
	// CodeBytes returns the length of a method's bytecode.
	CodeBytes(method uint32) int
}

// ArrayHeader is the size in bytes of what precedes the elements of an array.
const ArrayHeader = 16

// Traffic counts what a core's caches did.
type Traffic struct {
	Misses     int64 // of the Front, for data
	FarMisses  int64 // those that went to main memory
	CodeMisses int64
	Purges     int64
	Bytes      int64 // asked of main memory, or sent to it
	Waited     Time  // bus time of the transfers that the core waited for
	Posted     Time  // bus time of the others
	Least      Time  // how long the posted transfers take on an idle bus
}
