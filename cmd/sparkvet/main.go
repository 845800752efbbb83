// Sparkvet checks Spark jobs, their launchers, settings and PySpark code, for what kills them on a cluster.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/sparkvet/sparkvet/internal/collector"
	"github.com/sparkvet/sparkvet/lint/report"
)

// The exit statuses.
const (
	exitClean    = 0
	exitFindings = 1
	exitFailure  = 2
)

// errFindings ends a command that did its job and found something.
var errFindings = errors.New("findings")

// version is set by the linker in releases.
var version string

func main() {
	collector.Pace()
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	app := newApp()
	app.Reader, app.Writer, app.ErrWriter = stdin, stdout, stderr
	err := app.Run(append([]string{app.Name}, arrange(app, args)...))
	switch {
	case err == nil:
		return exitClean
	case errors.Is(err, errFindings):
		return exitFindings
	}
	fmt.Fprintln(stderr, "sparkvet:", report.Plain(err.Error()))
	return exitFailure
}

func newApp() *cli.App {
	app := &cli.App{
		Name:      "sparkvet",
		Usage:     "find what kills Spark jobs, before a cluster does",
		UsageText: "sparkvet [check] [options] [PATH...]\nsparkvet COMMAND [options] [ARGUMENT...]",
		Version:   currentVersion(),
		Commands: []*cli.Command{
			checkCommand(),
			explainCommand(),
			rulesCommand(),
			sizeCommand(),
			diagnoseCommand(),
			schemaCommand(),
			completionCommand(),
		},
		// File names may hold commas; the flags that take lists split them themselves.
		DisableSliceFlagSeparator: true,
		// The library would print the whole help after an error, and exit by itself.
		OnUsageError:   usageError,
		ExitErrHandler: func(*cli.Context, error) {},
	}
	for _, command := range app.Commands {
		command.OnUsageError, command.HideHelpCommand = usageError, true
	}
	return app
}

func usageError(c *cli.Context, err error, _ bool) error {
	reason := strings.Replace(err.Error(), "flag provided but not defined: -", "unknown flag --", 1)
	reason = strings.Replace(reason, "argument: -", "argument: --", 1)
	return fmt.Errorf("%s; see `%s --help`", reason, c.Command.HelpName)
}

func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "0.0.0-dev"
}
