package config

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/pelletier/go-toml/v2"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/sparkvet/sparkvet/checks"
	"github.com/sparkvet/sparkvet/lint/project"
	"github.com/sparkvet/sparkvet/spark"
)

func load(t *testing.T, base, text string) (*Config, error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, base), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return Find(dir)
}

func validate(t *testing.T, text string) error {
	t.Helper()
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(Schema()))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("schema.json", document); err != nil {
		t.Fatal(err)
	}
	var value map[string]any
	if err := toml.Unmarshal([]byte(text), &value); err != nil {
		return err
	}
	return compiler.MustCompile("schema.json").Validate(value)
}

func TestBadConfigurationNamesItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"\nselct = []":                            `line 2: unknown key "selct"`,
		"[thresholds]\nwidth = 3":                 `unknown key "thresholds.width"`,
		"[thresholds]\nmax-executor-tasks = 0":    "max-executor-tasks must be at least 1",
		`ignore = ["wide"]`:                       `unknown rule "wide"`,
		`levels = {syntax-error = "fatal"}`:       `unknown level "fatal"`,
		`per-path-ignores = {"a/" = ["nothing"]}`: `unknown rule "nothing"`,
		`spark-version = "latest"`:                `"latest" is not a version`,
		`spark-version = 3.5`:                     `line 1: spark-version must be a string`,
		`exclude = "old/"`:                        `line 1: exclude must be a list`,
		`cluster-manager = "slurm"`:               `"slurm" is not yarn`,
		`deploy-mode = "both"`:                    `"both" is not client or cluster`,
		`max-container-memory = "16Gi"`:           `"16Gi" is not a size`,
		`select = [`:                              "line 1: ",
	} {
		if _, err := load(t, FileName, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error = %v, want %s", text, err, want)
		}
		if validate(t, text) == nil {
			t.Errorf("the schema accepts %s", text)
		}
	}
}

func TestPyproject(t *testing.T) {
	c, err := load(t, PyprojectName, "\ufeff[project]\r\nname = \"x\"\r\n[tool.ruff]\r\nfix = true\r\n[tool.sparkvet]\r\nspark-version = \"3.5\"\r\n")
	if err != nil || c.Site.Versions != spark.Only(spark.Version{Major: 3, Minor: 5}) || c.Checks.Thresholds != checks.DefaultThresholds {
		t.Errorf("got %+v, %v", c, err)
	}
	if _, err := load(t, PyprojectName, "[tool.ruff]\nfix = true\n[tool.sparkvet]\nfix = true"); err == nil || !strings.Contains(err.Error(), `line 4: unknown key "fix"`) {
		t.Errorf("error = %v", err)
	}
	if _, err := load(t, PyprojectName, "[project\nbroken"); err != nil {
		t.Errorf("a file that does not configure sparkvet fails with %v", err)
	}
}

func TestTheManualsExampleIsValid(t *testing.T) {
	manual, err := os.ReadFile("../../docs/configuration.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := strings.Split(strings.ReplaceAll(string(manual), "\r", ""), "```toml\n")[1:]
	if len(blocks) == 0 {
		t.Fatal("no example")
	}
	for _, block := range blocks {
		example, _, _ := strings.Cut(block, "```")
		if _, err := load(t, FileName, example); err != nil {
			t.Error(err)
		}
		if err := validate(t, example); err != nil {
			t.Error(err)
		}
	}
}

func TestSchemaHasEveryKey(t *testing.T) {
	var described struct{ Properties map[string]any }
	if err := json.Unmarshal(Schema(), &described); err != nil {
		t.Fatal(err)
	}
	var keys []string
	for _, field := range reflect.VisibleFields(reflect.TypeFor[File]()) {
		if !field.Anonymous {
			keys = append(keys, field.Tag.Get("toml"))
		}
	}
	slices.Sort(keys)
	if got := slices.Sorted(maps.Keys(described.Properties)); !slices.Equal(got, keys) {
		t.Errorf("the schema has %v, the configuration %v", got, keys)
	}
}

func TestFlagsOverrideSelection(t *testing.T) {
	c, err := load(t, FileName, `ignore = ["syntax-error"]`)
	if err != nil {
		t.Fatal(err)
	}
	rule := []string{"syntax-error"}
	for _, test := range []struct {
		flags Selection
		runs  bool
	}{
		{Selection{}, false},
		{Selection{Enable: rule}, true},
		{Selection{Select: rule}, true},
		{Selection{Select: rule, Ignore: rule}, false},
	} {
		if slices.Contains(c.Rules(test.flags), checks.Lookup(rule[0])) != test.runs {
			t.Errorf("%+v: runs = %t", test.flags, !test.runs)
		}
	}
}

func TestRequirements(t *testing.T) {
	for _, test := range []struct {
		files map[string]string
		want  string
	}{
		{map[string]string{"requirements.txt": "\ufeffpyspark==3.5.1\r\n"}, "3.5 3.5"},
		{map[string]string{"requirements/dev.in": "pyspark[sql] >= 3.2.1, < 3.5"}, "3.2 3.4"},
		{map[string]string{"requirements.txt": "pyspark>=3.4\n# pyspark==2.4\ndelta-pyspark==1.0\npyspark-stubs==3.0"}, "3.4 0.0"},
		{map[string]string{"requirements.txt": "pyspark"}, "0.0 0.0"},
		{map[string]string{"pyproject.toml": `dependencies = ["pyspark~=3.5.1"]`}, "3.5 3.5"},
		{map[string]string{"pyproject.toml": `pyspark = {version = "^3.4"}`}, "3.4 3.x"},
		{map[string]string{"pyproject.toml": `dependencies = ["pyspark<4"]`}, "0.0 3.x"},
		{map[string]string{"pyproject.toml": `"pyspark>=3"`, "uv.lock": "name = \"pyspark\"\nversion = \"4.0.1\""}, "4.0 4.0"},
		{map[string]string{"Pipfile.lock": `"pyspark": {"hashes": ["x"], "version": "==3.3.2"}`}, "3.3 3.3"},
		{map[string]string{"environment.yml": "  - pyspark=3.4"}, "3.4 3.4"},
		{map[string]string{"requirements.txt": "pyspark==3.3.0", "app/requirements.txt": "pyspark==4.1.*"}, "4.1 4.1"},
		{map[string]string{"other/requirements.txt": "pyspark==3.3.0"}, "0.0 0.0"},
	} {
		fsys := fstest.MapFS{}
		for name, text := range test.files {
			fsys[name] = &fstest.MapFile{Data: []byte(text)}
		}
		files := project.Discover(fsys, project.Options{})
		versions := ReadRequirements(files).For("app/jobs/etl.py")
		if got := versions.Oldest.String() + " " + versions.Newest.String(); got != test.want {
			t.Errorf("%q: got %s, want %s", test.files, got, test.want)
		}
	}
}
