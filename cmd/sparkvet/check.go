package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/sparkvet/sparkvet/checks"
	"github.com/sparkvet/sparkvet/internal/prose"
	"github.com/sparkvet/sparkvet/lint"
	"github.com/sparkvet/sparkvet/lint/atomicfile"
	"github.com/sparkvet/sparkvet/lint/baseline"
	"github.com/sparkvet/sparkvet/lint/config"
	"github.com/sparkvet/sparkvet/lint/report"
)

func checkCommand() *cli.Command {
	return &cli.Command{
		Name:        "check",
		Usage:       "report what will go wrong in the jobs at PATH (the default command)",
		ArgsUsage:   "[PATH...]",
		Description: "Paths choose what is reported; the whole project is read.\nExits 0 if nothing is at or above --fail-on, 1 if something is, and 2 if it could not check.",
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "format", Value: "text", Usage: "print as `FORMAT`: " + strings.Join(report.Names(), ", ")},
			&cli.StringSliceFlag{Name: "output", Usage: "write the report to `[FORMAT=]FILE`; with FORMAT=, as well as printing it", TakesFile: true},
			&cli.StringFlag{Name: "fail-on", Value: "warning", Usage: "exit 1 from `LEVEL` up: error, warning, note or never"},
			&cli.StringFlag{Name: "min-level", Value: "note", Usage: "leave out findings below `LEVEL`: error, warning or note"},
			&cli.StringSliceFlag{Name: "select", Usage: "run only these `RULES`"},
			&cli.StringSliceFlag{Name: "ignore", Usage: "do not run these `RULES`"},
			&cli.StringSliceFlag{Name: "enable", Usage: "also run these `RULES`"},
			&cli.StringFlag{Name: "since", Usage: "report only findings that are absent at the merge base with `REV`"},
			&cli.StringFlag{Name: "baseline", Usage: "report only findings that are absent from the baseline `FILE`", TakesFile: true},
			&cli.StringFlag{Name: "write-baseline", Usage: "accept today's findings by writing them to `FILE`", TakesFile: true},
			&cli.BoolFlag{Name: "fix", Usage: "make the edits that are certain", DisableDefaultText: true},
			&cli.BoolFlag{Name: "diff", Usage: "print those edits without making them; exit 1 if there are any", DisableDefaultText: true},
			&cli.BoolFlag{Name: "unsafe-fixes", Usage: "include edits that change what a job asks of its cluster", DisableDefaultText: true},
		}, projectFlags()...),
		Action: check,
	}
}

func check(c *cli.Context) error {
	options, err := checkOptions(c)
	if err != nil {
		return err
	}
	outputs, err := parseOutputs(c.String("format"), c.StringSlice("output"))
	if err != nil {
		return err
	}
	failOn, err := parseFailOn(c.String("fail-on"))
	if err != nil {
		return err
	}
	result, err := runLint(c, options)
	switch {
	case err != nil:
		return err
	case c.Bool("diff"):
		return printDiff(c, result)
	case c.IsSet("write-baseline"):
		return writeBaseline(c, result)
	}
	for _, change := range result.Changes {
		if err := change.Write(); err != nil {
			return err
		}
	}
	for _, output := range outputs {
		if err := output.write(c.App.Writer, result); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(result.Findings, func(f lint.Finding) bool { return f.Level >= failOn }) {
		return errFindings
	}
	return nil
}

func checkOptions(c *cli.Context) (lint.Options, error) {
	options := lint.Options{
		Paths:       c.Args().Slice(),
		Selection:   config.Selection{Select: list(c, "select"), Ignore: list(c, "ignore"), Enable: list(c, "enable")},
		Since:       c.String("since"),
		Baseline:    c.String("baseline"),
		Fix:         c.Bool("fix") || c.Bool("diff"),
		UnsafeFixes: c.Bool("unsafe-fixes"),
	}
	if options.UnsafeFixes && !options.Fix {
		return options, errors.New("--unsafe-fixes needs --fix or --diff")
	}
	if c.IsSet("write-baseline") {
		if options.Fix {
			return options, errors.New("--write-baseline cannot be combined with --fix or --diff")
		}
		// A baseline holds every finding, also those that an older one has.
		options.Since, options.Baseline = "", ""
		return options, nil
	}
	var err error
	if options.MinLevel, err = checks.ParseLevel(c.String("min-level")); err != nil {
		return options, fmt.Errorf("--min-level: %w", err)
	}
	return options, nil
}

func parseFailOn(name string) (checks.Level, error) {
	if name == "never" {
		return checks.Error + 1, nil
	}
	level, err := checks.ParseLevel(name)
	if err != nil {
		return 0, fmt.Errorf("--fail-on: unknown level %q: use error, warning, note or never", name)
	}
	return level, nil
}

func printDiff(c *cli.Context, result *lint.Result) error {
	if err := report.Diff(c.App.Writer, result, reportOptions(c.App.Writer)); err != nil {
		return err
	}
	if c.IsSet("output") {
		fmt.Fprintln(c.App.ErrWriter, "--output is not written with --diff")
	}
	fmt.Fprintf(c.App.ErrWriter, "--fix would fix %s in %s\n", prose.Count(result.Summary.Fixed, "finding"), prose.Count(len(result.Changes), "file"))
	if len(result.Changes) > 0 {
		return errFindings
	}
	return nil
}

func writeBaseline(c *cli.Context, result *lint.Result) error {
	entries := make([]baseline.Entry, len(result.Findings))
	for i, finding := range result.Findings {
		entries[i] = finding.Identity
	}
	name := c.String("write-baseline")
	if err := atomicfile.Write(name, baseline.Marshal(entries)); err != nil {
		return err
	}
	fmt.Fprintf(c.App.ErrWriter, "wrote %s to %s\n", prose.Count(len(entries), "finding"), report.Plain(name))
	return nil
}
