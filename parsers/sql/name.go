package sql

import (
	"iter"
	"strings"
	"unicode"
)

// Words yields the words of a name in lower case, whether it is written as a_name, aName or a/name.
func Words(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, last := 0, ' '
		for i, c := range name + " " {
			if unicode.IsLetter(last) && (!unicode.IsLetter(c) || unicode.IsUpper(c) && unicode.IsLower(last)) {
				if !yield(strings.ToLower(name[start:i])) {
					return
				}
				last = ' '
			}
			if !unicode.IsLetter(last) {
				start = i
			}
			last = c
		}
	}
}

// IsIdentifier reports whether a column is named as one that tells single entities apart.
func IsIdentifier(column string) (is bool) {
	for word := range Words(column[strings.LastIndexByte(column, '.')+1:]) {
		switch word {
		case "id", "uuid", "guid", "key", "index", "sku", "ticker", "symbol", "email":
			is = true
		case "date", "day", "week", "month", "year", "time", "hour", "partition", "batch", "type", "status", "category",
			"country", "region", "tenant", "source":
			return false // one of these may hold much of a table
		}
	}
	return is
}

// NamesSmallData reports whether a table, a file or the variable that holds its name is called what configuration
// and reference data are. A dimension or a lookup may well have a row for each customer.
func NamesSmallData(name string) bool {
	for word := range Words(name) {
		switch strings.TrimSuffix(word, "s") {
		case "config", "configuration", "setting", "parameter", "control", "metadata", "watermark", "mapping", "reference", "rule":
			return true
		}
	}
	return false
}
