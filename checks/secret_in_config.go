package checks

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/internal/match"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

var _ = register(&Rule{
	Name:    "secret-in-config",
	Group:   Commands,
	Level:   Warning,
	Summary: "A setting or a reader's option holds a literal password, token or secret key.",
	Manual: `A secret in a repository is readable by everyone who can clone it, for as long as the history lasts. On a command line it
also shows in process lists and schedulers' logs. The rule finds whole values, and passwords inside URLs, connection
strings, JAAS entries and Java options. No output of sparkvet shows the value, even with this rule off.

Silent for references to variables and secret stores, for placeholders and well-known sample passwords, for keys that only
name a secret, and for a service at a loopback or single-label host, as in a compose file.`,
	Bad: `-- spark-defaults.conf --
spark.hadoop.fs.s3a.secret.key madeUp7Qx2Lm9Vt4Zr8Kw
`,
	Good: `-- spark-defaults.conf --
spark.hadoop.fs.s3a.aws.credentials.provider org.apache.hadoop.fs.s3a.auth.IAMInstanceCredentialsProvider
`,
	Settings: checkSecretSettings,
	Code:     checkSecretOptions,
})

func checkSecretSettings(p *Pass, j *job.Job) {
	var hosts services
	for _, entry := range j.Entries {
		if entry.IsVariable() || !holdsRealSecret(entry.Setting) {
			continue
		}
		if hosts == nil {
			hosts = services{}
			for _, each := range j.Entries {
				hosts.add(each.Setting)
			}
		}
		p.reportSecret(entry.Setting, hosts, entry)
	}
}

func checkSecretOptions(p *Pass, j *job.Job) {
	for _, layer := range j.Program.Options {
		hosts := services{}
		for _, option := range layer.Settings {
			hosts.add(option)
		}
		for _, option := range layer.Settings {
			if holdsRealSecret(option) {
				p.reportSecret(option, hosts, nil)
			}
		}
	}
}

func (p *Pass) reportSecret(setting job.Setting, hosts services, entry *job.Entry) {
	if hosts.servesLocally(setting) || (entry != nil && p.isSlot(entry)) {
		return
	}
	finding := Finding{
		At: setting.At, Subject: setting.Key, Entry: entry,
		Message: setting.Key + " holds a secret in plain text, for anyone who can read the repository",
		Help:    "replace the secret, which stays in the history, and read the new one from the environment or a secret store",
	}
	// A setting's finding is given its value's origin anyway.
	if written := setting.Secrets()[0].Span(); entry == nil && !setting.At.Contains(written) {
		finding.Related = []Evidence{{written, "the secret is written here"}}
	}
	p.Report(finding)
}

func holdsRealSecret(setting job.Setting) bool {
	// A query may compare a column named token with anything.
	if key := strings.ToLower(setting.Key); key == "query" || key == "dbtable" {
		return false
	}
	return slices.ContainsFunc(setting.Secrets(), func(secret job.Text) bool {
		return secret.Known() && !isPlaceholder(strings.Trim(secret.String(), `"' `))
	})
}

var (
	// placeholderMarks occur in references and in samples.
	placeholderMarks = []string{
		"${", "$(", "{{", "%(", "%s", "://", "arn:", "...", "changeit", "example", "dummy", "redacted", "fake", "sample",
		"unused", "not_used", "not-used", "not_needed", "not-needed", "not_set", "not-set",
	}
	// sampleWords make up the passwords of tutorials and container images.
	sampleWords = []string{
		"password", "passwd", "pass", "pwd", "secret", "s3cr3t", "token", "access", "key", "admin", "root", "user", "test", "demo", "minio",
		"postgres", "mysql", "cassandra", "spark", "hive", "airflow", "oracle", "mongo", "redis", "elastic", "clickhouse", "guest",
		"iceberg", "kafka", "trino", "metastore", "client", "none", "null", "here", "my", "the", "aws", "db", "api", "foo", "bar", "abc",
	}
)

// isPlaceholder reports whether a secret is no real one: a reference, a path, a stand-in or a sample.
func isPlaceholder(value string) bool {
	const shortest = 4
	if len(value) < shortest || spark.IsStandIn(value) {
		return true
	}
	lower := strings.ToLower(value)
	isMarked := match.Any(lower, placeholderMarks...)
	isReference := strings.ContainsAny(value[:1], "$<[{%@")
	isPath := value[0] == '/' && strings.ContainsAny(value, "._-")
	return isMarked || isReference || isPath || isSample(lower)
}

// isSample reports whether a password is nothing but sample words and counting, as in minioadmin123.
func isSample(password string) bool {
	for _, word := range sampleWords {
		password = strings.ReplaceAll(password, word, "")
	}
	const counting = "1234567890"
	return strings.Contains(counting, strings.Trim(password, "_-.: !"))
}
