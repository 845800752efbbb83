package dockerfile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sparkvet/sparkvet/parsers/internal/launchtest"
)

var subject = launchtest.Subject{Reader: &Reader, Path: "Dockerfile", Beside: map[string]string{"jobs/a.py": "import pyspark"}}

var cases = []launchtest.Case{
	{"entry point and arguments", "FROM x\nENTRYPOINT [\"spark-submit\", \\\n  # why\n  \"--name\", \"n\"]\nCMD [\"/a.py\"]", "spark-submit /a.py 4:app.name=n"},
	{"arguments of the base image", "FROM x AS base\nCMD [\"/a.py\"]\nFROM base\nENTRYPOINT [\"spark-submit\"]", "spark-submit ? ..."},
	{"entry point alone", "FROM x\nENTRYPOINT [\"spark-submit\"]", "spark-submit ? ..."},
	{"arguments to be replaced", "FROM x\nENTRYPOINT [\"spark-submit\"]\nCMD [\"--name\", \"n\"]", "spark-submit 3:app.name=n"},
	{"entry point that cannot be followed", "FROM x\nENTRYPOINT [\"/init\"]\nCMD [\"python\", \"/a.py\"]", "python /a.py"},
	{"shell form", "ARG M=4g\nfrom x\narg M\nenv\tHEAP $M\ncmd spark-submit \\\n\t--driver-memory $HEAP /a.py", "spark-submit /a.py 6:driver.memory=4g"},
	{"the last command counts", "FROM x\nCMD spark-submit /a.py\nCMD spark-submit /b.py", "spark-submit /b.py"},
	{"copied application", "FROM x\nWORKDIR /app\nCOPY --chown=1 jobs/ .\nCMD spark-submit a.py", "spark-submit jobs/a.py"},
	{"inherited environment", "FROM x AS base\nENV A=1 \\\n  SPARK_LOCAL_DIRS=/x\nFROM base\nCMD spark-submit /a.py", "spark-submit /a.py 3:SPARK_LOCAL_DIRS=/x"},
	{"environment alone", "FROM x\nENV SPARK_LOCAL_DIRS=/x", "Dockerfile 2:SPARK_LOCAL_DIRS=/x"},
	{"here-document", "FROM x\nRUN <<EOF\nspark-submit --name n /a.py\nEOF", "spark-submit /a.py 3:app.name=n"},
	{"shift", "FROM x\nRUN echo $((1 <<4))\nCMD spark-submit /a.py", "spark-submit /a.py"},
	{"option and value as one word", "FROM x\nCMD [\"spark-submit\", \"--name n\", \"/a.py\"]", "spark-submit /a.py unknown(--name n)"},
	{"doubling variables", "FROM x\nENV A=x\n" + strings.Repeat("ENV A=$A$A\n", 64) + "CMD spark-submit /a.py", "spark-submit /a.py"},
}

func TestRead(t *testing.T) { subject.Test(t, cases) }

func FuzzRead(f *testing.F) { subject.Fuzz(f, cases) }

func TestNames(t *testing.T) {
	for name, want := range map[string]bool{"a/Dockerfile.prod": true, "spark.dockerfile": true, "Containerfile": true, "Dockerfile.dockerignore": false} {
		if Reader.Takes(name) != want {
			t.Errorf("%s is taken: %t", name, !want)
		}
	}
}

func TestManyVariablesLeaveAGap(t *testing.T) {
	var variables strings.Builder
	for i := range maxKept + 2 {
		fmt.Fprintf(&variables, "ENV A%d=1\n", i)
	}
	if gaps := subject.Read("FROM a\n" + variables.String() + "CMD spark-submit a.py").Gaps; len(gaps) != 1 {
		t.Errorf("got gaps %v", gaps)
	}
}
