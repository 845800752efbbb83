package python

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

const tabWidth = 8

// scanner holds one token at a time. A copy of it is a place to come back to.
type scanner struct {
	src string
	// hasCR is set if a line may end in something other than a line feed.
	hasCR bool

	tok        token
	op         Op
	start, end int
	// previousEnd is where the last token ended, not counting line ends.
	previousEnd int
	// indent is the column at which the logical line starts, or -1 at the end of the code.
	indent int
	// open counts the brackets that are open, inside which lines do not end.
	open       int
	directives []int
}

func newScanner(src string) scanner {
	s := scanner{src: src, hasCR: strings.Contains(src, "\r")}
	s.startLine(len(src) - len(strings.TrimPrefix(src, spark.ByteOrderMark)))
	return s
}

func (s *scanner) text() string { return s.src[s.start:s.end] }

// at returns the byte at i, or 0 past the end.
func (s *scanner) at(i int) byte {
	if i < len(s.src) {
		return s.src[i]
	}
	return 0
}

// startLine moves to the first token of the first line with one, from the start of a line on.
func (s *scanner) startLine(i int) {
	src, column := s.src, 0
	for i < len(src) {
		switch src[i] {
		case ' ':
			column++
		case '\t':
			column += tabWidth - column%tabWidth
		case '\n', '\r', '\f':
			column = 0
		case '#':
			i = s.comment(i) - 1
		default:
			s.indent, s.open = column, 0
			s.scan(i)
			return
		}
		i++
	}
	s.tok, s.op, s.start, s.end, s.indent = tEOF, NoOp, i, i, -1
}

func (s *scanner) next() {
	if s.tok == tNewline || s.tok == tEOF {
		s.startLine(s.end)
		return
	}
	s.previousEnd = s.end
	s.scan(s.end)
}

// scan reads the first token from i on.
func (s *scanner) scan(i int) {
	src := s.src
	s.op = NoOp
	for ; i < len(src); i++ {
		c := src[i]
		if c == ' ' {
			continue
		}
		s.start = i
		if inName[c] {
			s.word(i)
			return
		}
		s.end = i + 1
		switch c {
		case '\t', '\f':
			continue
		case '#':
			i = s.comment(i) - 1
			continue
		case '\n', '\r':
			if s.open > 0 {
				continue
			}
			s.tok = tNewline
		case '\\':
			if width := lineBreak(src[i+1:]); width > 0 {
				i += width
				continue
			}
			s.tok = tInvalid
		case ',':
			s.tok = tComma
		case '(', '[', '{':
			s.tok = brackets[c]
			s.open++
		case ')', ']', '}':
			s.tok = brackets[c]
			s.open--
		case '"', '\'':
			s.quoted(i)
		default:
			s.punctuation(i)
		}
		return
	}
	s.tok, s.start, s.end = tNewline, len(src), len(src)
}

// lineBreak returns the length of the line break that text starts with, if any.
func lineBreak(text string) int {
	switch {
	case strings.HasPrefix(text, "\r\n"):
		return 2
	case text != "" && (text[0] == '\n' || text[0] == '\r'):
		return 1
	}
	return 0
}

func (s *scanner) lineEnd(i int) int {
	var length int
	if s.hasCR {
		length = strings.IndexAny(s.src[i:], "\r\n")
	} else {
		length = strings.IndexByte(s.src[i:], '\n')
	}
	if length < 0 {
		return len(s.src)
	}
	return i + length
}

func (s *scanner) lineStart(i int) int { return strings.LastIndexAny(s.src[:i], "\r\n") + 1 }

// comment returns the end of the comment at i. One that is read again, after going back, is noted once.
func (s *scanner) comment(i int) int {
	end := s.lineEnd(i)
	if n := len(s.directives); job.IsDirective(s.src[i:end]) && (n == 0 || s.directives[n-1] < i) {
		s.directives = append(s.directives, i)
	}
	return end
}

func (s *scanner) punctuation(i int) {
	if s.src[i] == '.' && isDigit(s.at(i+1)) {
		s.number(i)
		return
	}
	s.tok = tInvalid
	for _, candidate := range spellings[s.src[i]] {
		if len(candidate.text) == 1 || s.at(i+1) == candidate.text[1] && strings.HasPrefix(s.src[i:], candidate.text) {
			s.tok, s.op, s.end = candidate.tok, candidate.op, i+len(candidate.text)
			return
		}
	}
}

var inName = func() (table [256]bool) {
	for c := range table {
		table[c] = c >= utf8.RuneSelf || c == '_' || isDigit(byte(c)) || 'a' <= c|0x20 && c|0x20 <= 'z'
	}
	return table
}()

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// word reads a name, a keyword, a number, or a string with a prefix.
func (s *scanner) word(start int) {
	src := s.src
	if isDigit(src[start]) {
		s.number(start)
		return
	}
	end, bits := start, byte(0)
	for end < len(src) && inName[src[end]] {
		bits |= src[end]
		end++
	}
	s.tok, s.end = tName, end
	word := src[start:end]
	if bits >= utf8.RuneSelf {
		if strings.ContainsFunc(word, outsideNames) {
			s.tok = tInvalid
		}
		return
	}
	if c := s.at(end); (c == '"' || c == '\'') && isPrefix(word) {
		s.quoted(end)
		return
	}
	for _, candidate := range spellings[word[0]] {
		if candidate.text == word {
			s.tok, s.op = candidate.tok, candidate.op
			return
		}
	}
}

// outsideNames lets bytes that are not UTF-8 pass, since the file may declare another encoding.
func outsideNames(r rune) bool {
	return r != utf8.RuneError && !unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Nl, unicode.Pc,
		unicode.Other_ID_Start, unicode.Other_ID_Continue)
}

func isPrefix(word string) bool {
	switch strings.ToLower(word) {
	case "r", "u", "b", "f", "t", "br", "rb", "fr", "rf", "tr", "rt", "ur":
		return true
	}
	return false
}

func (s *scanner) number(i int) {
	skip := func(set string) {
		for strings.IndexByte(set, s.at(i)) >= 0 {
			i++
		}
	}
	const digits = "0123456789_"
	if base := s.at(i+1) | 0x20; s.src[i] == '0' && (base == 'x' || base == 'o' || base == 'b') {
		i += 2
		skip(digits + "abcdefABCDEF")
	} else {
		skip(digits)
		if s.at(i) == '.' {
			i++
			skip(digits)
		}
		if sign := s.at(i + 1); s.at(i)|0x20 == 'e' && (isDigit(sign) || (sign == '+' || sign == '-') && isDigit(s.at(i+2))) {
			i += 2
			skip(digits)
		}
	}
	if suffix := s.at(i) | 0x20; suffix == 'j' || suffix == 'l' {
		i++
	}
	s.tok, s.end = tNumber, i
}

// quoted reads a string from its opening quote. The parser reads the inside of an f-string itself.
func (s *scanner) quoted(i int) {
	quote := openingQuote(s.src[i:])
	s.end = i + len(quote)
	if i > s.start && strings.ContainsAny(s.src[s.start:i], "fFtT") {
		s.tok = tFString
		return
	}
	s.closeString(quote)
}

// openingQuote returns the one or three quotes that text starts with.
func openingQuote(text string) string {
	if len(text) >= 3 && text[1] == text[0] && text[2] == text[0] {
		return text[:3]
	}
	return text[:1]
}

// closeString extends the token through the closing quote.
func (s *scanner) closeString(quote string) {
	if len(quote) > 1 {
		s.closeLongString(quote)
		return
	}
	src, i := s.src, s.end
	for ; i < len(src) && src[i] != '\n' && src[i] != '\r'; i++ {
		switch src[i] {
		case quote[0]:
			s.tok, s.end = tString, i+1
			return
		case '\\':
			i += max(lineBreak(src[i+1:]), 1)
		}
	}
	s.tok, s.end = tInvalid, min(i, len(src))
}

func (s *scanner) closeLongString(quote string) {
	for i := s.end; ; i++ {
		length := strings.Index(s.src[i:], quote)
		if length < 0 {
			s.tok, s.end = tInvalid, len(s.src)
			return
		}
		i += length
		if backslashes := i - len(strings.TrimRight(s.src[:i], `\`)); backslashes%2 == 0 {
			s.tok, s.end = tString, i+len(quote)
			return
		}
	}
}

// splitLiteral returns the letters before a string's quote, and the quote.
func splitLiteral(literal string) (prefix, quote string) {
	i := 0
	for inName[literal[i]] {
		i++
	}
	return literal[:i], openingQuote(literal[i:])
}

// skip moves past a token without parsing, so an f-string counts as a plain one.
func (s *scanner) skip() {
	if s.tok == tFString {
		_, quote := splitLiteral(s.text())
		s.closeString(quote)
	}
	s.next()
}

// startsLine reports whether the token is the first on its physical line.
func (s *scanner) startsLine() bool { return strings.ContainsAny(s.src[s.previousEnd:s.start], "\r\n") }
