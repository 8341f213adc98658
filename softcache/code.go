package softcache

import "github.com/herago/herago/cores"

// Code is the code cache.
type Code struct {
	front                     *cores.Front
	capacity, used, expansion int64
}

// NewCode returns an empty code cache whose table is front.
func NewCode(c *Config, front *cores.Front) *Code {
	return &Code{front: front, capacity: int64(c.CodeBytes), expansion: int64(c.CodeExpansion)}
}

// Admit makes room for a method and returns the size of its machine code. A
// method that is larger than the cache fills it.
func (c *Code) Admit(method uint32, space cores.Space) (bytes int64) {
	bytes = min(int64(space.CodeBytes(method))*c.expansion+quadword, c.capacity)
	if c.used+bytes > c.capacity {
		c.Purge()
	}
	c.front.Code[method%cores.CodeTags] = method
	c.used += bytes
	return bytes
}

// Purge empties the cache.
func (c *Code) Purge() {
	clear(c.front.Code[:])
	c.used = 0
}
