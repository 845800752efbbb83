package pylaunch

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/command"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/request"
	"github.com/sparkvet/sparkvet/parsers/submit"
	"github.com/sparkvet/sparkvet/parsers/tree"
)

// A signature says where a function that starts a process takes the command.
type signature struct {
	position int
	// keyword is empty if each word is an argument of its own.
	keyword string
}

func signatureOf(function string) (signature, bool) {
	switch function {
	case "subprocess.run", "subprocess.call", "subprocess.check_call", "subprocess.check_output", "subprocess.Popen":
		return signature{0, "args"}, true
	case "subprocess.getoutput", "subprocess.getstatusoutput", "commands.getoutput", "commands.getstatusoutput",
		"os.popen", "asyncio.create_subprocess_shell", "get_ipython().system", "IPython.get_ipython().system":
		return signature{0, "cmd"}, true
	case "os.system", "pexpect.run", "invoke.run":
		return signature{0, "command"}, true
	case "os.execv", "os.execve":
		return signature{1, "argv"}, true
	case "os.execvp", "os.execvpe":
		return signature{1, "args"}, true
	case "os.execl", "os.execlp":
		return signature{1, ""}, true
	case "asyncio.create_subprocess_exec":
		return signature{0, ""}, true
	}
	return signature{}, false
}

var processes = launcher{matches: startsProcess, read: (*call).process}

func startsProcess(c callee) bool {
	_, known := signatureOf(c.Name)
	return known
}

func changesFolder(named pyeval.Callee) bool { return named.Name == "os.chdir" }

func (c *call) process() job.Facts {
	s, _ := signatureOf(c.Name)
	words := c.argument(s.position, s.keyword)
	if s.keyword == "" && words != nil {
		words = tree.ListAt(c.At, c.Args[s.position:]...)
	}
	context := c.command(c.keywords.Field("env"), false)
	if context.WorkDir = c.keywords.Field("cwd").Value(); context.WorkDir.IsZero() {
		context.WorkDir = c.workDir
	}
	return c.run(context, words)
}

// run reads a string as a script, and a list as the words of one command. Either is read as it was meant
// whatever shell= says, since what that changes differs between systems.
func (c *call) run(context command.Context, script *tree.Node) job.Facts {
	words := request.Words(script)
	switch {
	case len(words) == 0:
		return job.Facts{}
	case len(words) == 1:
		return context.Shell(c.nameProgram(words[0]))
	}
	words[0] = c.nameProgram(words[0])
	return context.Words(words)
}

// nameProgram fills a hole at the start of a command if the expression says what it is, as
// sys.executable and self.spark_submit_path do.
func (c *call) nameProgram(line job.Text) job.Text {
	rest, ok := line.CutPrefix(job.Hole)
	if !ok || rest.Len() > 0 && rest.String()[0] != ' ' {
		return line
	}
	at := line.FirstHole()
	source := c.project.Open(at.Path)
	if source == nil {
		return line
	}
	isPunctuation := func(r rune) bool { return strings.ContainsRune(`{}[]().,"'\ `, r) }
	names := strings.FieldsFunc(source.Data[at.Start:at.End], isPunctuation)
	switch {
	case slices.Equal(names, []string{"sys", "executable"}):
		return job.Concat(job.Literal("python", at), rest)
	case slices.ContainsFunc(names, func(name string) bool { return name == "spark-submit" || submit.IsTool("$"+name) }):
		return job.Concat(job.Literal("spark-submit", at), rest)
	}
	return line
}
