package shell

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/lint/project"
	"github.com/sparkvet/sparkvet/parsers/shell/code"
)

const mainScript = "bin/main.sh"

// interestInGo wants the program "go" and the variables named ENV*.
type interestInGo struct{}

func (interestInGo) InProgram(name string) bool  { return name == "go" || name == "$GO" }
func (interestInGo) InDocument(string) bool      { return false }
func (interestInGo) InVariable(name string) bool { return strings.HasPrefix(name, "ENV") }
func (interestInGo) InScript(*job.Source) bool   { return true }

func (interestInGo) InCommand(program, first job.Text) bool {
	return program.String() == "go" && first.String() == "--fast"
}

func (interestInGo) InWords(words ...job.Text) bool {
	return strings.Contains(Join(words, " ").String(), "go")
}

func (interestInGo) InCode(text string) bool {
	return strings.Contains(text, "MEMORY") || strings.Contains(text, "go ")
}

// evaluate runs a script beside some fixed files.
func evaluate(script string) Result {
	files := project.Discover(fstest.MapFS{
		mainScript:      {Data: []byte(script)},
		"bin/sizes.sh":  {Data: []byte("SIZE=8g\ngreet() { go hello \"$1\"; }\n")},
		"bin/wrap":      {Data: []byte("#!/bin/bash\nwhile getopts m: o; do case $o in m) M=$OPTARG;; esac; done\nshift $((OPTIND-1))\ngo ${M:-1g} \"$@\" $OUTER\n")},
		"bin/self.sh":   {Data: []byte(". ./self.sh\n./self.sh\nDONE=yes\n")},
		"bin/relay.sh":  {Data: []byte(repeat(maxRelays+1, "./wrap $1 %d\n"))},
		"bin/mix.sh":    {Data: []byte("A=1; B=1; x && A=2; y && B=2; go $1 $A $B\n")},
		"etc/setup.sh":  {Data: []byte("TOOL=x\n")},
		"etc/limits.sh": {Data: []byte("MEMORY=4g\n")},
		"conf/options":  {Data: []byte("-a\r\n-b\r\n")},
		"jobs/a.py":     {},
		"jobs/b.py":     {},
	}, project.Options{})
	context := Context{Project: files, Dir: "bin", Interest: interestInGo{}}
	result := context.File(files.Open(mainScript))
	if context.Thorough = true; result.IsHasty() {
		return context.File(files.Open(mainScript))
	}
	return result
}

// describe spells each command as its variables and arguments, with ? for a hole, in a fixed order.
func describe(result Result) string {
	var lines []string
	for _, command := range result.Commands {
		var words []string
		if command.Remote {
			words = append(words, "remote")
		}
		for _, v := range command.Environment {
			words = append(words, v.Name.String()+"="+v.Value.String())
		}
		for _, word := range command.Words[1:] {
			if text := word.String(); text == "" || strings.ContainsAny(text, " \n") {
				words = append(words, "'"+text+"'")
			} else {
				words = append(words, text)
			}
		}
		lines = append(lines, strings.ReplaceAll(strings.Join(words, " "), job.Hole, "?"))
	}
	slices.Sort(lines)
	return strings.Join(lines, " | ")
}

var commandTests = []struct{ name, script, want string }{
	{"quotes", `go 'a b' "c"d e\ f "" "\$x \y" $'1\t2'`, "'a b' cd 'e f' '' '$x \\y' 1\t2"},
	{"continuation", "go a \\\n  b\\\nc d\\\n e", "a bc d e"},
	{"splitting", `A=" x  y"; E=; go 1${A}2 "$A" $E "$E"`, "1 x y2 ' x  y' ''"},
	{"keys with dots", `declare -A c=([a.b]=1); c[c.d-e]=2; for k in "${!c[@]}"; do go "$k=${c[$k]}" ${c[a.b]}; done`, "a.b=1 1 | c.d-e=2 1"},
	{"properties of a build tool", `go a-${project.version}.jar "${hiveconf:a.b}" ${A:-x.y} ${B-1.5}`, "a-?.jar ? x.y 1.5"},
	{"filled out of sight", `unset A; B=; go "$A" "$B"; eval $1; go "$B" ${A:-a}`, "? '' | ? a"},
	{"filled by a file out of sight", `A=; . ~/.bashrc; go "$A"; N=0; M=1; . /etc/site.sh; go "$A" $N $M`, "'' | ? ? 1"},
	{"filled by an unknown name", `A=; declare "$1"; B=; export $(x); C=; read "$2"; D=; go "$A" "$B" "$C" "$D"`, "? ? ? ''"},
	{"declared by a word", `A=1; f() { local "A=2"; go $A; }; f; declare "B=$A"; go $B`, "1 | 2"},
	{"values outlive the statements after them", `f() { local l=$1; A=($l "$l-b"); }; f a; x 1 2 3 $(y 4 5); (B=(6 7 8)); g() { local m=(9 9); }; g; go "${A[@]}"`, "a a-b"},
	{"helper that always exits", `die() { echo a b c d e f; exit; }; for i in ` + repeat(50, "%d ") + `; do x || die; done; A=1; y || { A=2; die; }; go $A`, "1"},
	{"file that the script writes", `echo -c >../conf/options; go $(cat ../conf/options)`, "?"},
	{"filled through a reference", `f() { local -n r=$1; r=1; }; A=; f A; go "$A"`, "?"},
	{"filled by an option", `N=0; while getopts n: o; do case $o in n) N=$OPTARG;; esac; done; go $N`, "?"},
	{"mended after a program's test", `M=4; if echo $M | grep -q x; then M=${M}g; fi; go $M`, "4g"},
	{"mended after a match", `M=4; [[ $M =~ g$ ]] || M=${M}g; go $M`, "4g"},
	{"changed after a plain test", `M=4; if [ $M = 4 ] && x; then M=8; fi; go $M`, "4 | 8"},
	{"path with a fallback", `P=a/b; x $P || P=c; go $P`, "a/b | c"},
	{"check that always fails", `need() { [ -n "$1" ] || exit 1; }; E=; need "$E"; go a; exit; go b`, "a"},
	{"absent script with a namesake", `"$(dirname "$0")/old/wrap" a`, ""},
	{"IFS", `a=(x y); j=$(IFS=,; echo "${a[*]}"); IFS=:; P=p:q; go $j $P`, "x,y p q"},
	{"unknown", `go $X "a${Y}b" $(date) ~/x $1 "$@" *.py`, "? a?b ? ?/x ? ? *.py"},
	{"defaults", `B=b; go ${A:-1 2} "${B:-x}" ${C:=c} $C ${D:-} ${E:?}`, "1 2 b c c ? ?"},
	{"empty default", `E=; go "${E:-x}" "${E-y}" ${E:+z}`, "x ''"},
	{"alternate", `go a ${Q:+--queue "$Q"}`, "a | a --queue ?"},
	{"trimming", `F=a/b/c.tar.gz; go ${F##*/} ${F%/*} ${F%%.*} ${F#*.} ${#F} ${F:2:3} ${F: -2}`, "c.tar.gz a/b a/b/c tar.gz 12 b/c gz"},
	{"replacing", `J="a b c"; U=x; go ${J// /,} "${J/ /-}" ${U^^} ${X/a/b}`, "a,b,c 'a-b c' X ?"},
	{"indirection", `N=V; V=1; go ${!N}`, "1"},
	{"arrays", `a=(1 "2 3"); a+=(4); a[0]=0; go "${a[@]}" ${a[-1]} ${#a[@]} "${a[@]:2}" "${none[@]}"`, "0 '2 3' 4 4 3 4 ?"},
	{"array from index 1", `a[1]=x; a[2]=y; go "${a[@]}" "${a[1]}"`, "x y ?"},
	{"array that loses an element", `a=(x y); unset 'a[0]'; go "${a[@]}"`, "?"},
	{"leading zeros in a test", `if [ 08 -eq 8 ] && [ 010 -gt 9 ]; then N=$((010)); else N=1; fi; go $N`, "8"},
	{"output without line ends", `J=$(for j in a b; do printf %s, $j; done; echo -n c; echo d; echo e); go $J`, "a,b,cd e"},
	{"empty array", `a=(); b+=(x); go "${a[@]}" ${a[@]+"${a[@]}"} ${b[@]+"${b[@]}"}`, "x"},
	{"converted by declare", `declare -i a=2*4 b=3; declare -l c=YARN; go "$a" "$b" "$c"`, "? 3 ?"},
	{"associative", `declare -A m=([a]=1); m[b]=2; for k in "${!m[@]}"; do o+=("$k=${m[$k]}"); done; go "${o[@]}"`, "a=1 b=2"},
	{"appending", `O=a; O+=" b"; O="$O c"; go $O`, "a b c"},
	{"arithmetic", `N=4; ((N++)); let N*=2; go $((N/3))g $((N > 5 ? 1 : 2)) $((X+1)) $((1/0))`, "3g 1 ? ?"},
	{"functions", `f() { local a=$1; shift; go $a $# "$@"; }; a=0; f x y z; go $a`, "0 | x 2 y z"},
	{"function output", `f() { echo log >&2; echo "-m $1"; printf '%s=%s\n' k v; }; go $(f 2)`, "-m 2 k=v"},
	{"function status", `big() { [ "$1" = big ] && return 0; return 1; }; if big big; then N=9; else N=1; fi; go $N`, "9"},
	{"early return", `f() { M=1; if x; then return; fi; M=2; }; f; go $M`, "1 | 2"},
	{"uncalled function", `inner() { go $1; }; outer() { inner a; }`, "a"},
	{"runner function", `run() { echo "$@"; "$@"; }; run go a`, "a"},
	{"recursion", `f() { go $1; f x$1; }; f a`, "a"},
	{"source", `. "$(dirname "$0")/sizes.sh"; go $SIZE; greet you`, "8g | hello you"},
	{"source of a namesake", `. /usr/setup.sh; . /app/limits.sh; . /app/sizes.sh; go $TOOL $MEMORY $SIZE`, "? 4g 8g"},
	{"source below an unknown folder", `. $HOME/setup.sh; go $TOOL`, "x"},
	{"each value once in a called script", `./mix.sh a`, "a 1 1 | a 2 2"},
	{"idle function", `f() { local a=$1; "$@"; }; for i in ` + repeat(999, "%d ") + `; do f log; done; f go a`, "a"},
	{"function that starts late", `f() { [ $1 = z ] && go $1; }; for i in ` + repeat(999, "%d ") + `z; do f $i; done`, "z"},
	{"function that assigns", `f() { N=$1; }; for i in ` + repeat(999, "%d ") + `z; do f $i; done; go $N`, "z"},
	{"self-sourcing", `source self.sh; go $DONE`, "yes"},
	{"file contents", `go $(cat ../conf/options)`, "-a -b"},

	{"correlated", `if x; then A=1; B=1; else A=2; B=2; fi; go $A $B`, "1 1 | 2 2"},
	{"independent", `A=1; B=1; x && A=2; y || B=2; go $A $B`, "1 1 | 1 2 | 2 1 | 2 2"},
	{"same test twice", `A=1; B=1; [ "$1" = p ] && A=2; [[ $1 == p ]] && B=2; go $A $B`, "1 1 | 2 2"},
	{"exclusive tests", `A=1; B=1; [ $E = p ] && A=2; [ "x$E" = xq ] && B=2; go $A $B`, "1 1 | 1 2 | 2 1"},
	{"test of an alternative", `if x; then K=a; else K=b; fi; case $K in a) N=1;; b) N=2;; esac; go $K $N`, "a 1 | b 2"},
	{"exit", `case $1 in a) N=1;; b|c) N=2;; *) exit 1;; esac; go $N`, "1 | 2"},
	{"quoted patterns", `for k in a b c; do case $k in "a") go 1;; 'b'|"x") go 2;; "$k") go 3;; esac; done`, "1 | 2 | 3"},
	{"fall through", `case a in a) N=1;& b) N+=2;; c) N=3;; esac; go $N`, "12"},
	{"tested default", `[ -z "$M" ] && M=8g; if [ -n "$1" ]; then N=$1; else N=2; fi; go $M $N`, "8g 2"},
	{"default is not empty", `M=${M:-8g}; O=; [ -n "$M" ] && O="-m $M"; go $O`, "-m 8g"},
	{"default is not certain", `M=${M:-local}; O=; if [ $M = yarn ]; then O=cluster; fi; go $M $O`, "? cluster | local"},
	{"default through a call", `f() { O=; [ $1 = yarn ] && O=cluster; go $1 $O; }; f ${M:-local}`, "? cluster | local"},
	{"arm turned off", `M=local; if [ $M = yarn ]; then go $M cluster; else go $M; fi`, "? cluster | local"},
	{"arm reached later", `for k in a b; do if [ $k = b ]; then go $k; fi; done`, "b"},
	{"after exit", "go a\nexit 0\ngo b", "a"},
	{"check that always fails", `K=; [ -z "$K" ] && exit 1; go a`, "a"},
	{"subshell", `A=1; (A=2; exit); A=3 x; A=4 | y; go $A`, "1"},

	{"for", `for n in 1 2; do for m in a b; do [ $m = b ] && continue; go $n$m; done; done`, "1a | 2a"},
	{"for unknown", `for d in $(ls) {1..3}; do go $d; done`, "?"},
	{"for files", `for f in ../jobs/*.py; do go $(basename $f); done`, "a.py | b.py"},
	{"counter", `n=0; while read l; do n=$((n+1)); go $n; done`, "?"},
	{"while", `n=0; while [ $n -lt 2 ]; do go $n; ((n+=1)); done`, "0 | 1"},
	{"forever", `while true; do go a; x && break; done; go b`, "a | b"},
	{"option loop", `M=8g; A=; while [ $# -gt 0 ]; do case $1 in -m) M=$2; shift 2;; -a) A=$2; shift 2;; *) exit;; esac; done; go $M $A`, "8g ?"},
	{"option loop with arguments", `f() { while (($#)); do case $1 in -m) M=$2; shift;; *) R+=($1);; esac; shift; done; go $M "${R[@]}"; }; f a -m 2g b`, "2g a b"},
	{"unknown among known options", `f() { M=1g; while (($#)); do case $1 in -m) M=$2; shift;; esac; shift; done; go $M; }; f "$X" day`, "1g"},
	{"getopts", `M=8g; while getopts m:g o; do case $o in m) M=$OPTARG;; g) M=64g;; esac; done; go $M`, "64g | 8g"},

	{"environment", `export ENV1=a; ENV2=b; ENV3=c go 1; go 2; env ENV4=d go 3; unset ENV1; go 4`, "4 | ENV1=a 2 | ENV1=a ENV3=c 1 | ENV1=a ENV4=d 3"},
	{"allexport", `set -a; ENV1=a; set +a; ENV2=b; go`, "ENV1=a"},
	{"eval", `C="go 'a b'"; C="$C c"; eval "$C"`, "'a b' c"},
	{"here-document", "C=$(cat <<EOF\ngo a \\\n  ${B:-b}\nEOF\n)\n$C c", "a b c"},
	{"read", "read -r -d '' O <<'EOF'\n-a $b\nEOF\nIFS=, read -ra L <<< 'x,y'\ngo $O \"${L[@]}\"", "-a $b x y"},
	{"wrappers", `nohup sudo -iu me nice -n 5 timeout -s KILL 1h /usr/bin/time -f %e go a & time command go b; exec go c`, "a | b | c"},
	{"not run", `echo go a; command -v go; bash -n wrap; docker logs go`, ""},
	{"bash -c", `A=1; export B=2; bash -lc 'go $A $B $1' _ x; su - me -c "go $A"`, "1 | ? 2 x"},
	{"docker", `export ENV1=a ENV2=b; docker run --rm -it -v a:b -e ENV2 --env=ENV3=c img go x`, "remote ENV2=b ENV3=c x"},
	{"docker entrypoint", `docker run --entrypoint go img -x; docker run $OPTS img go y`, "remote -x | remote y"},
	{"compose", `docker compose -f c.yml exec -T head bash -c "go a"; docker-compose run --rm head go b`, "remote a | remote b"},
	{"kubectl", `kubectl -n x exec -it pod -c main -- go a`, "remote a"},
	{"ssh", "ssh -i key host \"cd /x && go 'a b'\"; ssh host <<EOF\ngo c\nEOF", "remote 'a b' | remote c"},
	{"python runners", `uv run --with x go a; poetry run go b; conda run -n e go c`, "a | b | c"},
	{"unknown prefix", `$RUN go a; $GO b`, "b | remote a"},
	{"other script", `export OUTER=o; ./wrap -m 4g a; bash "$(dirname "$0")/wrap" b`, "1g b o | 4g a o"},
	{"other script with and without a variable", `OUTER=o ./wrap a; ./wrap a`, "1g a ? | 1g a o"},
	{"other script alone", `wrap`, ""},

	{"CRLF and BOM", "\uFEFF#!/bin/sh\r\nA=1\r\ngo $A \\\r\n  b\r\n", "1 b"},
	{"Latin-1", "# caf\xe9\ngo caf\xe9", "caf\xe9"},
	{"templates", "go {{ a | b('c') }} ${{ d }} <your app> \\\n{% if x %}\n  -e \\\n{% endif %}\n f <in >out", "? ? ? ? -e ? f"},
	{"after an error", "go a\nif x; then\n  go b\n  exit\ngo c", "a | b | c"},
	{"after an open quote", "echo \"a\ngo b", "b"},
}

func TestCommands(t *testing.T) {
	for _, test := range commandTests {
		t.Run(test.name, func(t *testing.T) {
			if got := describe(evaluate(test.script)); got != test.want {
				t.Errorf("%s\n got %s\nwant %s", test.script, got, test.want)
			}
		})
	}
}

func TestWordsKeepTheirOrigins(t *testing.T) {
	script := "\uFEFFN=16\r\nO=\"-x \\\r\n -m ${N}g\"\r\neval \"go $O\"\r\n"
	var got []string
	for _, at := range evaluate(script).Commands[0].Words[3].Spans() {
		got = append(got, script[at.Start:at.End])
	}
	if want := []string{"16", "g"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFolders(t *testing.T) {
	for _, test := range []struct {
		script, file string
		certainty    Certainty
	}{
		{`go x`, "bin/x", Assumed},
		{`cd jobs; go x`, "jobs/x", Assumed},
		{`cd ..; go "$PWD/x"`, "x", Assumed},
		{`cd "$(dirname "$0")/../jobs" || exit; go x`, "jobs/x", Certain},
		{`cd "${0%/*}"; pushd ../jobs; pushd ..; popd; popd; go x`, "bin/x", Certain},
		{`cd "$(git rev-parse --show-toplevel)"; cd jobs; cd -; go x`, "x", Certain},
		{`D="$( cd -- "$( dirname -- "${BASH_SOURCE[0]}" )" &> /dev/null && pwd )"; go $D/../x`, "x", Assumed},
		{"D=$(dirname $(dirname `readlink -f $0`)); go $D/jobs/x", "jobs/x", Assumed},
		{`cd "$RELEASE"; go x`, "", Lost},
		{`cd absent; go x`, "", Lost},
		{`cd "$(dirname "$0")/../.."; go x`, "", Lost},
	} {
		command := evaluate(test.script).Commands[0]
		file, ok := command.Folder.Join(command.Words[1])
		if ok != (test.file != "") || ok && file != test.file || command.Folder.Certainty != test.certainty {
			t.Errorf("%s: got %q, %v with certainty %d", test.script, file, ok, command.Folder.Certainty)
		}
	}
}

func TestCuts(t *testing.T) {
	for script, want := range map[string]job.CutKind{
		"go a\n  -b":            job.LostBackslash,
		"go a \\ \n  -b":        job.SpaceAfterBackslash,
		"go a \\ # why\n  -b":   job.SpaceAfterBackslash,
		"go a \\\n # -c \\\n-b": job.CommentInCommand,
		"go a # why \\\n  -b":   job.CommentInCommand,
		"go a\\\n\n  -b":        job.BlankLine,
		"go a | x\n  -b":        0,
		"go a\n":                0,
	} {
		cut := evaluate(script).Commands[0].Cut
		if cut.Kind != want || want != 0 && cut.Rest.String() != "-b" {
			t.Errorf("%q: got kind %d before %q, want %d", script, cut.Kind, cut.Rest, want)
		}
	}
}

func TestSyntaxErrors(t *testing.T) {
	for script, want := range map[string]bool{
		"if x; then\ngo":                     true,
		"go 'a":                              true,
		"{% if a %}\nif x; then\n{% end %}":  false,
		"#!/bin/zsh\nfor x (a b) go $x\nfi":  false,
		"go --name <name> <path/to/file.py>": false,
	} {
		if got := evaluate(script).Error; (got != nil) != want {
			t.Errorf("%q: got %v", script, got)
		}
	}
}

func repeat(n int, format string) string {
	var script strings.Builder
	for i := range n {
		script.WriteString(strings.NewReplacer("%d", fmt.Sprint(i), "%n", fmt.Sprint(i+1)).Replace(format))
	}
	return script.String()
}

func TestManyBranchesShowEveryValue(t *testing.T) {
	result := evaluate("O=\n" + repeat(60, "if x%d; then O+=\" a%d\"; else O+=\" b%d\"; fi\n") + "go $O")
	got := describe(result) + " "
	for word := range strings.FieldsSeq(repeat(60, "a%d b%d ")) {
		if !strings.Contains(got, word+" ") {
			t.Errorf("no command has %s", word)
		}
	}
	if len(result.Commands) > 2*maxCombinations || result.Gaps != nil {
		t.Errorf("got %d commands and gaps %v", len(result.Commands), result.Gaps)
	}
}

func TestLongCaseKeepsEveryArm(t *testing.T) {
	// Past maxDecisions the exit is not remembered, which leaves a path through no arm.
	for arms, others := range map[int]string{maxDecisions: "", 100: "? ? | "} {
		result := evaluate("case $1 in\n" + repeat(arms, "job%d) A=a%d; B=b%d;;\n") + "*) exit;;\nesac\n[ -d $A ] || exit\ngo $A $B")
		want := strings.Split(strings.TrimSuffix(repeat(arms, "a%d b%d|"), "|"), "|")
		if slices.Sort(want); describe(result) != others+strings.Join(want, " | ") || result.Gaps != nil {
			t.Errorf("%d arms: got %s and gaps %v", arms, describe(result), result.Gaps)
		}
	}
}

func TestLargeScripts(t *testing.T) {
	for name, test := range map[string]struct{ script, want string }{
		"call chain":                 {repeat(5000, "f%d() { f%n \"$1\"; }\n") + "f5000() { go $1; }\nf0 a", "a"},
		"idle call tree":             {repeat(40, "f%d() { f%n; f%n; }\n") + "f0; go a", "a"},
		"entangled checks":           {repeat(20, "F%d=0; x && F%d=1\n") + repeat(20, "[ $F%d = 1 ] && [ -z \"$V%d\" ] && exit\n") + "go a", "a"},
		"and chain":                  {repeat(3000, "x%d && ") + "go a", "a"},
		"checks":                     {repeat(5000, "V%d=${V%d:-1}; x%d || exit\n") + "go $V0 $V4999", "1 1"},
		"doubling":                   {"A=x\n" + repeat(1000, "A=$A$A\n") + "go a", "a"},
		"unused status":              {"O=\n" + repeat(12, "x%d && O+=a%d\n") + "if y; then\n" + repeat(8, "if z%d; then echo $O | w; sudo w $O; else ") + "w" + repeat(8, "; fi") + "\nfi\ngo a", "a"},
		"branches in a substitution": {"f() { if x >log; then echo a; else echo b; fi; }\n" + repeat(50, "V%d=$(f)\n") + "go $V0 $(f)", "a a | a b | b a | b b"},
		"defaults":                   {"go" + repeat(200, " ${V%d:-x}"), strings.TrimSpace(repeat(200, "x "))},
	} {
		if result := evaluate(test.script); describe(result) != test.want || result.Gaps != nil {
			t.Errorf("%s: got %.80q and gaps %v", name, describe(result), result.Gaps)
		}
	}
}

func TestLimitsAreVisible(t *testing.T) {
	for name, script := range map[string]string{
		"brackets":             strings.Repeat("(", 100_000),
		"call tree":            repeat(40, "f%d() { f%n; f%n; }\n") + "f40() { A=1; }\nf0",
		"size":                 strings.Repeat("#", 8<<20+1),
		"relays":               "./relay.sh a",
		"errors in a template": "{% x %}\n" + strings.Repeat("fi\n", 100) + "go a",
		"eval":                 `E='eval "$E"'; eval "$E"`,
		"bash -c":              `export E='bash -c "$E"'; eval "$E"`,
	} {
		if result := evaluate(script); result.Gaps == nil && result.Error == nil {
			t.Errorf("%s: neither a gap nor an error", name)
		}
	}
}

func TestSplit(t *testing.T) {
	text := `a "b \"c\" $d" e\ f '' g'h'{{ i j }}`
	var got []string
	for _, word := range Split(job.Literal(text, job.Span{Path: "f", End: len(text)})) {
		got = append(got, word.String())
	}
	if want := []string{"a", `b "c" $d`, "e f", "", "gh" + job.Hole}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzFile(f *testing.F) {
	for _, test := range commandTests {
		f.Add(test.script)
	}
	f.Fuzz(func(t *testing.T, script string) {
		for _, command := range evaluate(script).Commands {
			for _, word := range command.Words {
				if at := word.Span(); at.Path == mainScript && (at.Start > at.End || at.End > len(script)) {
					t.Errorf("%q is at %v", word, at)
				}
			}
		}
		source := &job.Source{Path: mainScript, Data: script}
		code.Directives(source)
		code.LineDirectives(source)
		Split(source.Text(0, len(script)))
	})
}

func BenchmarkFile(b *testing.B) {
	script := repeat(50, "M%d=${M%d:-4g}\nif [ \"$1\" = job%d ]; then\n  echo \"starting $1\"\n  go --memory \"$M%d\" job%d.py\nfi\n")
	b.SetBytes(int64(len(script)))
	for b.Loop() {
		evaluate(script)
	}
}
