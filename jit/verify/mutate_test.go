package verify_test

import (
	"encoding/binary"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/herago/herago/classfile"
	"github.com/herago/herago/internal/classgen"
)

var (
	mutants   = flag.Int("mutants", 6000, "how many changed classes to compare with java on")
	seed      = flag.Uint64("seed", 1, "of the changes")
	corpusDir = flag.String("corpus", "", "a directory of classes to change, in place of testdata/corpus")
)

func samples(t testing.TB) string {
	return compile(t, "testdata/corpus/Samples.java", "--release", "17", "-g", "-parameters")
}

// readCorpus returns the small classes in dir. Those that can be also come marked
// as versions 49 and 50, to reach type inference.
func readCorpus(t testing.TB, dir string) (corpus [][]byte) {
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".class" {
			return err
		}
		data, err := os.ReadFile(path)
		if err != nil || len(data) > 8<<10 {
			return err
		}
		corpus = append(corpus, data)
		for _, major := range []uint16{classfile.Java5, classfile.Java6} {
			old := slices.Clone(data)
			binary.BigEndian.PutUint16(old[6:], major)
			if class, err := classfile.Parse(old); err == nil && class.Check() == nil {
				corpus = append(corpus, old)
			}
		}
		return nil
	})
	if err != nil || len(corpus) == 0 {
		t.Fatalf("no classes in %s: %v", dir, err)
	}
	return corpus
}

var (
	linkFault = regexp.MustCompile(`^java\.lang\.(IncompatibleClassChangeError|IllegalAccessError|SecurityException)`)
	nameFault = regexp.MustCompile(`ClassFormatError: (Illegal \w+ name|.* has illegal signature)`)
)

// excuse names the reason why two verdicts on a class may differ, if there is one.
func excuse(class []byte, java string, ours error) string {
	switch major := binary.BigEndian.Uint16(class[6:]); {
	case linkFault.MatchString(java):
		return "a fault in linking to supertypes, which is the VM's to find"
	case major < classfile.Java5 && nameFault.MatchString(java):
		return "an old class's name is no Java identifier, which only HotSpot's strict mode asks for"
	case major == classfile.Java6 && strings.Contains(fmt.Sprint(java, ours), "StackMapTable format error"):
		return "a stack map has two faults, and the one found first decides on falling back"
	}
	return ""
}

func TestMutantsGetJavasVerdict(t *testing.T) {
	dir, pattern := *corpusDir, ".*"
	if dir == "" {
		dir, pattern = samples(t), "/java.base/java/(lang|io|util)/[^/]*|/java.base/java/(lang/invoke|util/function)/.*"
	}
	corpus, others, release := readCorpus(t, dir), library(t, dir, pattern), findJDK(t).Release
	random := rand.New(rand.NewPCG(*seed, 0))
	classes := make([][]byte, *mutants)
	for i := range classes {
		classes[i] = classgen.Mutate(random, corpus[random.IntN(len(corpus))])
	}
	accepted, refused, excused := 0, 0, map[string]int{}
	for i, verdict := range javaVerdicts(t, dir, classes) {
		switch err := judge(classes[i], release, others); {
		case err == nil && verdict == "ok":
			accepted++
		case err != nil && verdict != "ok":
			refused++
		case excuse(classes[i], verdict, err) != "":
			excused[excuse(classes[i], verdict, err)]++
		default:
			t.Errorf("mutant %d, version %d: java says %.300s; we say %v", i, classes[i][7], verdict, err)
		}
	}
	t.Logf("both accept %d, both refuse %d, excused: %v", accepted, refused, excused)
	if accepted < *mutants/20 || refused < *mutants/20 {
		t.Error("the changes are too one-sided to show anything")
	}
}
