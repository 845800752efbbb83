package tree

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

// JSON reads one value. It allows comments, and a hole in a string or in place of a value. Where holes
// keep the text from being read, the result is Unknown rather than an error.
func JSON(text job.Text) (*Node, *job.SyntaxError) {
	text, _ = text.CutPrefix(spark.ByteOrderMark)
	if err := TooLarge(text); err != nil {
		return nil, err
	}
	data, bareHoles := maskJSON([]byte(newInput(text).masked))
	r := jsonReader{
		input:   input{text, string(data)},
		decoder: jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)),
	}
	root := r.value()
	if r.err == nil && strings.TrimSpace(r.masked[r.decoder.InputOffset():]) != "" {
		r.err = errorAt(text, r.nextOffset(), "invalid JSON: text follows the value")
	}
	switch {
	case r.err == nil:
		return root, nil
	case bareHoles:
		return UnknownAt(text.FirstHole()), nil
	}
	return nil, r.err
}

// maskedHole is a JSON value as long as a hole.
const maskedHole = `"?"`

// maskJSON blanks the comments and turns the holes outside strings into values.
func maskJSON(data []byte) (masked []byte, bareHoles bool) {
	for i := 0; i < len(data); i++ {
		switch rest := data[i:]; {
		case rest[0] == '"':
			for i++; i < len(data) && data[i] != '"'; i++ {
				if data[i] == '\\' {
					i++
				}
			}
		case bytes.HasPrefix(rest, []byte("//")):
			comment, _, _ := bytes.Cut(rest, []byte("\n"))
			i += copy(comment, bytes.Repeat([]byte(" "), len(comment)))
		case bytes.HasPrefix(rest, []byte(job.Hole)):
			i += copy(rest, maskedHole) - 1
			bareHoles = true
		}
	}
	return data, bareHoles
}

type jsonReader struct {
	input
	decoder *jsontext.Decoder
	err     *job.SyntaxError
}

// nextOffset returns where the next token starts.
func (r *jsonReader) nextOffset() int {
	return r.skip(int(r.decoder.InputOffset()), " \t\r\n,:")
}

func (r *jsonReader) token() jsontext.Token {
	if r.err != nil {
		return jsontext.Null
	}
	token, err := r.decoder.ReadToken()
	if err == nil {
		return token
	}
	offset := len(r.masked)
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, err = int(syntax.ByteOffset), syntax.Err
	}
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	message := err.Error()
	if rest, comma := strings.CutPrefix(r.masked[offset:], ","); comma && strings.IndexAny(strings.TrimSpace(rest), "]}") == 0 {
		message = "a comma cannot follow the last item"
	}
	r.err = errorAt(r.text, offset, "invalid JSON: "+message)
	return jsontext.Null
}

func (r *jsonReader) value() *Node {
	start := r.nextOffset()
	if r.decoder.StackDepth() > MaxDepth {
		r.err = tooDeep(r.text, start)
	}
	token := r.token()
	node := &Node{Kind: Null, At: spanAt(r.text, start)}
	switch token.Kind() {
	case 'n':
	case '{':
		for node.Kind = Map; r.more('}'); {
			node.Entries = append(node.Entries, Entry{Key: r.value().Text, Value: r.value()})
		}
	case '[':
		for node.Kind = List; r.more(']'); {
			node.Items = append(node.Items, r.value())
		}
	case '"':
		if r.text.String()[start] != '"' {
			return Leaf(r.text.Slice(start, start+len(job.Hole)))
		}
		return Leaf(r.align(token.String(), start+1, true))
	default:
		return Leaf(r.text.Slice(start, int(r.decoder.InputOffset())))
	}
	return node
}

// more reports whether a container goes on, and consumes its end if it does not.
func (r *jsonReader) more(end jsontext.Kind) bool {
	if r.err == nil && r.decoder.PeekKind() != end {
		return true
	}
	r.token()
	return false
}
