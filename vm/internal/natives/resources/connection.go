package resources

import (
	"strings"

	"github.com/herago/herago/classfile"
	"github.com/herago/herago/internal/classgen"
	"github.com/herago/herago/vm/internal/env"
	"github.com/herago/herago/vm/internal/heap"
	"github.com/herago/herago/vm/internal/link"
)

const (
	openConnection = "openConnection(Ljava/net/URL;)Ljava/net/URLConnection;"
	getInputStream = "getInputStream()Ljava/io/InputStream;"
	contentLength  = "getContentLengthLong()J"
)

// A subclass is a class that the VM makes on first use. All its methods are native.
type subclass struct {
	name, super string
	methods     []string    // each a name and a descriptor
	fields      [][2]string // likewise
}

// The connections are the JDK's, apart from the methods that would read a path in timed code.
var (
	fileConnection = subclass{
		name: "sun/net/www/protocol/file/ClassPathConnection", super: "sun/net/www/protocol/file/FileURLConnection",
		methods: []string{"connect()V", "getContentLength()I", contentLength, "getLastModified()J"},
	}
	jarConnection = subclass{
		name: "sun/net/www/protocol/jar/ClassPathConnection", super: "sun/net/www/protocol/jar/JarURLConnection",
		methods: []string{getInputStream, contentLength},
	}
)

func splitMethod(method string) (name, descriptor string) {
	i := strings.IndexByte(method, '(')
	return method[:i], method[i:]
}

// allocate returns an instance that is not yet constructed.
func (s *subclass) allocate(t *thread) (heap.Ref, error) {
	c, err := t.Classes.Find(t, t.Classes.Boot(), s.name)
	if err != nil {
		file := classgen.New(s.name, 61)
		file.Super = s.super
		for _, method := range s.methods {
			name, descriptor := splitMethod(method)
			file.Method(classfile.AccPublic|classfile.AccNative, name, descriptor)
		}
		for _, field := range s.fields {
			file.Field(classfile.AccPrivate, field[0], field[1])
		}
		if c, err = t.Classes.Define(t, link.Definition{Loader: t.Classes.Boot(), Data: file.Bytes()}); err != nil {
			return 0, err
		}
	}
	return t.NewObject(c)
}

// callExactly calls a method that a class declares, as super.method(...) would.
func callExactly(t *thread, class, method string, args ...value) (value, error) {
	return t.Call(t.World.BootClass(class).Method(splitMethod(method)), args...)
}

func (f *finder) registerConnections(table env.NativeTable) {
	table.Add(fileHandler, env.Methods{openConnection: func(t *thread, a []value) (value, error) {
		if p := f.placeOf(t, a[1].Ref()); p != nil && !p.InJar() {
			return connectFile(t, p, a[1].Ref())
		}
		return t.CallJDK(fileHandler, "openConnection", "(Ljava/net/URL;Ljava/net/Proxy;)Ljava/net/URLConnection;", a[0], a[1], 0)
	}})
	table.Add(jarHandler, env.Methods{openConnection: func(t *thread, a []value) (value, error) {
		if p := f.placeOf(t, a[1].Ref()); p != nil && p.InJar() {
			return connectJar(t, p, a[1].Ref())
		}
		connection, err := t.Construct(jarConnection.super, "(Ljava/net/URL;L"+jarHandler+";)V", a[1], a[0])
		return value(connection), err
	}})
	for _, method := range fileConnection.methods {
		table.Add(fileConnection.name, env.Methods{method: func(t *thread, a []value) (value, error) {
			defer t.VMWork()()
			return callExactly(t, fileConnection.super, method, a[0])
		}})
	}
	table.Add(jarConnection.name, env.Methods{
		getInputStream: f.unlessConnected(getInputStream, f.newStream),
		contentLength:  f.unlessConnected(contentLength, func(_ *thread, p *place) (value, error) { return value(p.Size()), nil }),
	})
}

// unlessConnected answers for a jar's connection, until the program has had the JDK open the jar.
// The JDK also gets a file that does not match its signature, and says so.
func (f *finder) unlessConnected(method string, answer func(*thread, *place) (value, error)) env.Native {
	return func(t *thread, a []value) (value, error) {
		p := f.placeOf(t, t.World.Get(a[0].Ref(), "url").Ref())
		if p == nil || t.World.Get(a[0].Ref(), "connected").Bool() || !p.MatchesDigests() {
			return callExactly(t, jarConnection.super, method, a[0])
		}
		return answer(t, p)
	}
}

func connectFile(t *thread, p *place, url heap.Ref) (value, error) {
	defer t.VMWork()()
	heldURL := t.Hold(url)
	file, err := t.Construct("java/io/File", "(Ljava/lang/String;)V", value(t.Heap.Ref(p.hostPathSlot)))
	if err != nil {
		return 0, err
	}
	heldFile := t.Hold(file)
	connection, err := fileConnection.allocate(t)
	if err != nil {
		return 0, err
	}
	held := t.Hold(connection)
	_, err = callExactly(t, fileConnection.super, "<init>(Ljava/net/URL;Ljava/io/File;)V", value(connection), value(*heldURL), value(*heldFile))
	return value(*held), err
}

// connectJar does what the JDK's constructors do, without parsing the URL.
func connectJar(t *thread, p *place, url heap.Ref) (value, error) {
	defer t.VMWork()()
	heldURL, jarURL := t.Hold(url), t.Hold(p.jar.url(t))
	toJar, err := connectFile(t, p.jar, *jarURL)
	if err != nil {
		return 0, err
	}
	heldToJar := t.Hold(toJar.Ref())
	connection, err := jarConnection.allocate(t)
	if err != nil {
		return 0, err
	}
	held := t.Hold(connection)
	if _, err = callExactly(t, "java/net/URLConnection", "<init>(Ljava/net/URL;)V", value(connection), value(*heldURL)); err != nil {
		return 0, err
	}
	name := t.World.NewString(p.Name)
	for _, class := range []string{"java/net/JarURLConnection", jarConnection.super} { // in older JDKs each has these fields
		c := t.World.BootClass(class)
		t.World.SetField(*held, c.Field("jarFileURL"), value(*jarURL))
		t.World.SetField(*held, c.Field("entryName"), value(name))
		t.World.SetField(*held, c.Field("jarFileURLConnection"), value(*heldToJar))
	}
	t.World.Set(*heldToJar, "useCaches", t.World.Get(*held, "useCaches"))
	return value(*held), nil
}
