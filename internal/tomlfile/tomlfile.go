// Package tomlfile reads TOML files as people save them.
package tomlfile

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
)

// Decode parses a file of at most limit bytes. Its top-level keys come back in
// lower case, unless two of them differ by case alone.
func Decode(text []byte, limit int) (root map[string]any, err error) {
	switch {
	case len(text) > limit:
		return nil, fmt.Errorf("it is larger than the limit of %d bytes", limit)
	case bytes.HasPrefix(text, []byte("\xff\xfe")), bytes.HasPrefix(text, []byte("\xfe\xff")):
		return nil, errors.New("it is saved as UTF-16; save it as UTF-8")
	}
	text = bytes.TrimPrefix(text, []byte("\uFEFF"))
	err = toml.Unmarshal(text, &root)
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := syntax.Position()
		// The parser would name only the first byte of these, which come of pasting from a page.
		if rest := bytes.SplitN(text, []byte("\n"), line+1)[line-1]; column <= len(rest) {
			if r, _ := utf8.DecodeRune(rest[column-1:]); r > unicode.MaxASCII && unicode.In(r, unicode.Zs, unicode.Quotation_Mark) {
				err = fmt.Errorf("%#U is not a plain space or quote; type it again", r)
			}
		}
		return nil, fmt.Errorf("line %d, column %d: %w", line, column, err)
	}
	if err == nil && len(root) == 0 {
		return nil, errors.New("it has no settings")
	}
	for _, key := range slices.Sorted(maps.Keys(root)) {
		if lower := strings.ToLower(key); root[lower] == nil {
			root[lower] = root[key]
			delete(root, key)
		}
	}
	return root, err
}

// Text spells a single value as a flag would have it.
func Text(value any) string {
	if f, ok := value.(float64); ok {
		return strconv.FormatFloat(f, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}
