package checks

import "sync"

// A memo remembers what was computed for each key. Rules run at the same time, so two may compute one value.
type memo[K comparable, V any] struct{ values sync.Map }

func (m *memo[K, V]) get(key K, compute func() V) V {
	value, found := m.values.Load(key)
	if !found {
		value, _ = m.values.LoadOrStore(key, compute())
	}
	return value.(V)
}
