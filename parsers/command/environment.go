package command

import (
	"slices"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/submit"
	"github.com/sparkvet/sparkvet/spark"
)

const confDirVariable = "SPARK_CONF_DIR"

func isSparkVariable(name string) bool {
	_, isKey := spark.KeyOfVariable(name)
	return isKey || name == confDirVariable || name == spark.SubmitArgsVariable
}

// isDaemon reports whether a program starts a part of a standalone cluster, whose executors inherit its
// environment.
func isDaemon(name string) bool {
	return slices.Contains([]string{"spark-class", "start-worker.sh", "start-slave.sh"}, name)
}

// Provision returns the settings that the environment of an image or a service gives whatever runs in it.
func (c Context) Provision(at job.Span, via string) job.Facts {
	launch := job.Launch{At: at, Via: via, Start: job.Provisioned, Dir: c.Dir, NoDefaults: true}
	// With no Spark command in sight, a name like MASTER may be any program's.
	applyEnvironment(&launch, slices.DeleteFunc(slices.Clone(c.Environment), func(v Variable) bool {
		key, _ := spark.KeyOfVariable(v.Name.String())
		return key == spark.Master || key == spark.SubmitDeployMode
	}))
	if len(launch.Layers) == 0 {
		return job.Facts{}
	}
	return job.Facts{Launches: []job.Launch{launch}}
}

func applyEnvironment(launch *job.Launch, environment []Variable) {
	if layer := environmentLayer(launch.At, environment); layer.Settings != nil {
		launch.Layers = append([]job.Layer{layer}, launch.Layers...)
	}
	for _, v := range environment {
		switch name := v.Name.String(); {
		case v.Value.Len() == 0:
		case name == confDirVariable:
			launch.ConfDir = v.Value
		case name == spark.SubmitArgsVariable && (launch.Start == job.Interpreted || launch.Start == job.Provisioned):
			options := submit.ShellArguments(v.Value)
			launch.Layers, launch.Faults = append(launch.Layers, options.Layers...), append(launch.Faults, options.Faults...)
			launch.PropertiesFile, launch.LoadDefaults = options.PropertiesFile, options.LoadDefaults
		}
	}
}

func environmentLayer(at job.Span, environment []Variable) job.Layer {
	layer := job.Layer{Origin: job.Environment, Style: job.ShellVariable, At: at}
	for _, v := range environment {
		// An empty variable is how scripts and manifests spell an unset one.
		if _, isKey := spark.KeyOfVariable(v.Name.String()); isKey && v.Value.Len() > 0 {
			layer.Settings = append(layer.Settings, job.NewSetting(v.Name, v.Value))
		}
	}
	return layer
}

// environmentDefaults reads spark-env.sh, whose variables Spark exports whether the file does or not.
func environmentDefaults(source *job.Source, variables []Variable) *job.Layer {
	layer := environmentLayer(source.Span(0, 0), variables)
	values := map[string]int{}
	for _, setting := range layer.Settings {
		values[setting.Key]++
	}
	for i, setting := range layer.Settings {
		layer.Settings[i].Conditional = values[setting.Key] > 1
	}
	return &layer
}
