// Package redact masks what looks like a secret in text that no parser has explained.
package redact

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sparkvet/sparkvet/internal/match"
)

// Mask stands for a secret of any length.
const Mask = "****"

// Fill overwrites a secret in place.
func Fill(secret []byte) {
	for i := range secret {
		secret[i] = Mask[0]
	}
}

// Line masks the values that follow a secret's name, and passwords in URLs. It keeps the text's length,
// so that positions in it still hold.
func Line(text string) string { return mask(text, linePattern) }

// Prose is Line for sentences, where only an equals sign or a URL ties a value to a name.
func Prose(text string) string { return mask(text, prosePattern) }

const (
	// name ends as a secret's name does. "tokenizer" and "password_file" do not.
	name = `(?:passw(?:or)?d|passphrase|pwd|secret|token|credentials?|(?:secret|api|access|account|private|shared)[._-]?key|` +
		`account\.key\.[\w.-]+|\.sas\.[\w.-]+|[?&]sig)`
	quoted = `(?:"([^"$\\{][^"]*?)\\?"|'([^'${][^']*)')`
	// bare is no variable, template or call.
	bare = `([^\s"'$\\{<(\[,;&][^\s"'\\(;&]*)(?:[\s"'\\;&]|$)`

	inURL    = `://[^/\s:@"']*:([^/\s@"'${][^\s@"']*)@`
	assigned = name + `=` + bare + `|` + name + `\\?["']?\]?\s*[=:]\s*\\?` + quoted
)

var (
	prosePattern = compile(inURL, assigned)
	linePattern  = compile(inURL, assigned,
		name+`\\?["']\s*,\s*\\?`+quoted+`\s*\)`,                   // .option("password", "value")
		`--[\w-]*`+name+`\\?["']?,?\s+(?:\\?`+quoted+`|`+bare+`)`, // --password value
		`^[\s#-]*[\w.-]*`+name+`["']?:\s+`+bare+`\s*(?:#|$)`,      // password: value
		`^[\s#]*(?:\w+\.){2}[\w.-]*?`+name+`[\s=:]+`+bare,         // a.b.password value
	)
)

func compile(forms ...string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)` + strings.Join(forms, "|")) })
}

// mayMatch spares most lines the patterns, which are slow to build and to run.
func mayMatch(text string) bool {
	lower := strings.ToLower(text)
	has := func(signs ...string) bool { return match.Any(lower, signs...) }
	return has("passw", "passphrase", "pwd", "secret", "token", "credential", ".sas.", "?sig", "&sig") ||
		has("key") && has("api", "access", "account", "private", "shared") || has("://") && has("@")
}

func mask(text string, pattern func() *regexp.Regexp) string {
	if !mayMatch(text) {
		return text
	}
	masked := []byte(text)
	for _, found := range pattern().FindAllSubmatchIndex(masked, -1) {
		for bounds := range slices.Chunk(found[2:], 2) {
			if bounds[0] >= 0 {
				Fill(masked[bounds[0]:bounds[1]])
			}
		}
	}
	return string(masked)
}
