package lint

import (
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/dockerfile"
	"github.com/sparkvet/sparkvet/parsers/makefile"
	"github.com/sparkvet/sparkvet/parsers/manifest"
	"github.com/sparkvet/sparkvet/parsers/properties"
	"github.com/sparkvet/sparkvet/parsers/pyfile"
	"github.com/sparkvet/sparkvet/parsers/script"
)

// readers are all the kinds of input. The first that takes a file reads it.
var readers = []*job.Reader{
	propertiesReader,
	&script.Reader,
	&makefile.Reader,
	&dockerfile.Reader,
	&pyfile.Script,
	&pyfile.Jupyter,
	&manifest.YAML,
	&manifest.JSON,
	&manifest.Terraform,
}

// propertiesReader reads whatever file a launcher or the configuration names as its defaults.
var propertiesReader = &properties.Reader
