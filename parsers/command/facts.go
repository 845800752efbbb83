package command

import (
	"slices"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/request"
	"github.com/sparkvet/sparkvet/parsers/shell"
	"github.com/sparkvet/sparkvet/parsers/submit"
)

// facts reads the commands of a script, which is embedded if it is only a part of its file.
func (c Context) facts(result shell.Result, embedded bool) job.Facts {
	facts := job.Facts{Gaps: result.Gaps}
	orphans := map[job.Span]bool{}
	for _, command := range result.Commands {
		switch {
		case orphans[command.Words[0].Span()]:
			// The rest of a command that was cut is not meant to run by itself.
		case request.IsCLI(command.Name):
			facts.Add(request.FromCLI(c.Project, command.Folder.Path, c.cliWords(command)))
		case request.TakesDocument(command.Name):
			facts.Add(request.FromDocument(c.Project, command.Folder.Path, command.Input))
		case isDaemon(command.Name):
			facts.Add(Context{Dir: command.Folder.Path, Environment: command.Environment}.Provision(command.At, command.Name))
		default:
			if launch, ok := c.launch(command, embedded); ok {
				facts.Launches = append(facts.Launches, launch)
				for _, fault := range launch.Faults {
					if fault.Cut.Kind != 0 {
						orphans[fault.Cut.Rest.Span()] = true
					}
				}
			}
		}
	}
	facts.Launches = reconcile(facts.Launches)
	return facts
}

func (c Context) launch(command *shell.Command, embedded bool) (job.Launch, bool) {
	launch, ok := submit.Read(command)
	if !ok {
		return launch, false
	}
	// What a called command lacks may be added on the way, or be empty only for the arguments that were tried.
	if c.Partial || command.Called {
		launch.Faults = slices.DeleteFunc(launch.Faults, lacksWord)
	}
	applyEnvironment(&launch, command.Environment)
	if launch.Start != job.Interpreted && !command.Remote {
		launch.Faults = append(launch.Faults, finder{c.Project, command, embedded}.missingFiles(&launch)...)
	}
	launch.Dir = command.Folder.Path
	if !launch.Module {
		launch.Application = command.Folder.Findable(c.Project, launch.Application)
	}
	launch.PropertiesFile = command.Folder.Findable(c.Project, launch.PropertiesFile)
	launch.ConfDir = command.Folder.Findable(c.Project, launch.ConfDir)
	request.AddPodTemplates(c.Project, &launch)
	return launch, true
}

// cliWords puts the here-document where a tool is told to read its input, and makes the project's paths plain.
func (c Context) cliWords(command *shell.Command) []job.Text {
	words := slices.Clone(command.Words)
	for i, word := range words {
		for _, prefix := range []string{"@", "file://"} {
			file, ok := word.CutPrefix(prefix)
			switch {
			case !ok:
			case (file.String() == "-" || file.String() == "/dev/stdin") && !command.Input.IsZero():
				words[i] = command.Input
			default:
				words[i] = job.Concat(word.Slice(0, len(prefix)), command.Folder.Findable(c.Project, file))
			}
		}
	}
	return words
}
