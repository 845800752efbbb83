package wrapper

import (
	"strings"
	"sync"
)

// A program describes a wrapper, or one of its subcommands. Lists of options are separated by spaces.
type program struct {
	// names are the program's names, or those of a subcommand.
	names string
	// valued lists the options that take a value. If switches is set instead, all others do.
	valued, switches string
	// operands is the number of arguments before the command, such as a container or a host.
	operands    int
	subcommands []program

	// The options whose value is a variable, the working directory, the program, or a script to run.
	variable, workDir, entrypoint, script string
	// refuses lists the options with which no command is run.
	refuses string
	// remote is set if the command runs in a container or on another host, and reparses if a shell there
	// reads the words again.
	remote, reparses bool
	// python is set if -m runs a module, and appends if the command is given more arguments.
	python, appends bool
}

const containerSwitches = "--detach --interactive --tty --rm --init --privileged --read-only --no-deps --no-TTY --build " +
	"--service-ports --use-aliases --quiet --quiet-pull --remove-orphans --publish-all -d -i -t -T -P -q"

var (
	containerCommands = []program{{
		names: "exec run", switches: containerSwitches, operands: 1, remote: true,
		variable: "-e --env", workDir: "-w --workdir", entrypoint: "--entrypoint",
	}}
	composeOptions = "-f --file -p --project-name --profile --env-file --project-directory --ansi --progress"
	pythonRunner   = []program{{
		names: "run", python: true, workDir: "--directory --cwd",
		valued: "-p --python --with --with-requirements --with-editable --project --package --extra --group --env-file -n --name --prefix",
	}}

	wrappers = []program{
		{names: "nohup setsid stdbuf unbuffer caffeinate chronic tini dumb-init builtin winpty"},
		{names: "xargs", valued: "-a -d -E -I -L -n -P -s", appends: true},
		{names: "command", refuses: "-v -V"},
		{names: "time", valued: "-f -o"},
		{names: "nice ionice", valued: "-n -c"},
		{names: "timeout gtimeout", valued: "-s -k --signal --kill-after", operands: 1},
		{names: "gosu su-exec taskset", operands: 1},
		{names: "flock", valued: "-w -E", operands: 1, script: "-c"},
		{names: "env", valued: "-u --unset", workDir: "-C --chdir"},
		{names: "sudo doas", valued: "-u -g -p --user --group", workDir: "-D --chdir"},
		{names: "su runuser", valued: "-s -u -g", operands: 1, script: "-c --command"},
		{names: "srun", valued: "-n -N -c -p -t -J -w"},
		{names: "ssh", valued: "-b -c -D -E -F -i -J -L -l -m -O -o -p -R -S -W", operands: 1, remote: true, reparses: true},
		{names: "gcloud", valued: "--project", subcommands: []program{{names: "compute", subcommands: []program{{
			names: "ssh", valued: "--project --zone", operands: 1, script: "--command", remote: true, reparses: true,
		}}}}},
		{names: "sshpass", valued: "-p -f"},
		{names: "docker-compose podman-compose", valued: composeOptions, subcommands: containerCommands},
		{names: "docker podman nerdctl", valued: "-H --host -c --context --config -l", subcommands: []program{
			containerCommands[0],
			{names: "container", subcommands: containerCommands},
			{names: "compose", valued: composeOptions, subcommands: containerCommands},
		}},
		{names: "kubectl oc", valued: "-n --namespace --context --kubeconfig", subcommands: []program{{
			names: "exec run", switches: "-i -t -q --stdin --tty --quiet --rm --command --attach", operands: 1, remote: true, variable: "--env",
		}}},
		{names: "uv poetry pipenv pdm hatch rye pixi conda mamba micromamba", subcommands: pythonRunner},
	}
)

var wrappersByName = sync.OnceValue(func() map[string]*program {
	byName := map[string]*program{}
	for i := range wrappers {
		for name := range strings.FieldsSeq(wrappers[i].names) {
			byName[name] = &wrappers[i]
		}
	}
	return byName
})

func named(name string) *program { return wrappersByName()[name] }
