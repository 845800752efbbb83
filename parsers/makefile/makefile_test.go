package makefile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sparkvet/sparkvet/parsers/internal/launchtest"
)

var subject = launchtest.Subject{Reader: &Reader, Path: "Makefile", Beside: map[string]string{
	"a.py":      "import pyspark",
	"sizes.mk":  "M = 1g\nb:\nifdef X\n\tM=2g x\nendif\nifdef BIG\nM = 8g\nendif",
	"common.mk": "SUBMIT = spark-submit --queue q",
}}

var cases = []launchtest.Case{
	{"variables", "M ?= 4g\nO = --driver-memory $(M) \\\n  --name n\nO += --queue q\na:\n\t@spark-submit ${O} a.py",
		"spark-submit a.py 2:driver.memory=4g 3:app.name=n 4:yarn.queue=q"},
	{"early and late expansion", "N = a\nA := $(N)\nB = $(N)\nN = b\nx: ; spark-submit --name $(A)$(B) a.py", "spark-submit a.py 5:app.name=ab"},
	{"unknown variable", "a:\n\tspark-submit $(OPTS) a.py", "spark-submit a.py ..."},
	{"include", "include common.mk\na:\n\t$(SUBMIT) a.py", "spark-submit a.py common.mk:yarn.queue=q"},
	{"conditional of an included file", "include sizes.mk\na:\n\tspark-submit --driver-memory $(M) a.py",
		"spark-submit a.py 3:driver.memory=1g\nspark-submit a.py 3:driver.memory=8g"},
	{"indented assignment after a rule", "M = 1g\nb:\n\ttrue\nX = 1\n\tM = 8g\na:\n\tspark-submit --driver-memory $(M) a.py",
		"spark-submit a.py 7:driver.memory=8g"},
	{"escaped comment sign", "N = a\\#b\na:\n\tspark-submit --name $(N) a.py", "spark-submit a.py 3:app.name=a?"},
	{"folders of a list", "a:\n\tspark-submit --name \"$(dir a/b c/d)\" a.py", "spark-submit a.py 2:app.name=?"},
	{"automatic variables", "nightly: a.py\n\tspark-submit --name $@ $<", "spark-submit a.py 2:app.name=nightly"},
	{"shell variables", "a:\n\tfor n in x; do \\\n\t  spark-submit --name $$n a.py; \\\n\tdone", "spark-submit a.py 3:app.name=x"},
	{"a shell for each line", "a:\n\tN=x\n\tspark-submit --name $$N a.py", "spark-submit a.py 3:app.name=?"},
	{"one shell", ".ONESHELL:\na:\n\tN=x\n\tspark-submit --name $$N a.py", "spark-submit a.py 4:app.name=x"},
	{"export for a target", "a: export SPARK_LOCAL_DIRS = /x\na:\n\tspark-submit a.py\nb:\n\tspark-submit a.py",
		"spark-submit a.py 1:SPARK_LOCAL_DIRS=/x\nspark-submit a.py"},
	{"both sides of a conditional", "ifdef BIG\nM = 8g\nelse\nM = 1g\nendif\na:\n\tspark-submit --driver-memory $(M) a.py",
		"spark-submit a.py 7:driver.memory=1g\nspark-submit a.py 7:driver.memory=8g"},
	{"call", "define run\n\tspark-submit --name $(1) a.py\nendef\na:\n\t$(call run,n)", "spark-submit a.py 2:app.name=n"},
	{"lists", "a:\n\tspark-submit $(addprefix --conf ,spark.a=1) $(foreach k,b c,-c spark.$(k)=2) a.py", "spark-submit a.py 2:a=1 2:b=2 2:c=2"},
	{"filled on the command line", "APP =\na:\n\tspark-submit --name n $(APP)", "spark-submit 3:app.name=n"},
	{"lost backslash", "a:\n\tspark-submit --name n\n\t\ta.py", "spark-submit 2:app.name=n ... no-application(spark-submit)"},
	{"missing file", "a:\n\tspark-submit b.py", "spark-submit b.py missing(b.py)"},
	{"file of another target", "b.py:\n\tgenerate\na:\n\tspark-submit b.py", "spark-submit b.py"},
	{"variable that holds itself", "O = $(O)\na:\n\tspark-submit $(O) a.py", "spark-submit a.py ..."},
}

func TestRead(t *testing.T) { subject.Test(t, cases) }

func FuzzRead(f *testing.F) { subject.Fuzz(f, cases) }

func TestDoublingVariablesLeaveAGap(t *testing.T) {
	var content strings.Builder
	for i := range 60 {
		fmt.Fprintf(&content, "A%d = $(A%d) $(A%[2]d)\n", i+1, i)
	}
	if gaps := subject.Read(content.String() + "a:\n\tspark-submit $(A60)").Gaps; len(gaps) != 1 {
		t.Errorf("got gaps %v", gaps)
	}
}

func TestLimitsLeaveAGap(t *testing.T) {
	var exports strings.Builder
	for i := range maxExports + 1 {
		fmt.Fprintf(&exports, "export A%d = 1\n", i)
	}
	for name, head := range map[string]string{
		"conditionals": strings.Repeat("ifdef A\nendif\n", maxVariants+1),
		"exports":      exports.String(),
	} {
		if gaps := subject.Read(head + "a:\n\tspark-submit a.py").Gaps; len(gaps) != 1 {
			t.Errorf("%s: got gaps %v", name, gaps)
		}
	}
}
