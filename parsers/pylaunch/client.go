package pylaunch

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/internal/match"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/tree"
)

// clientMethods send a request to EMR, Glue, Dataproc or Kubernetes, whatever their receiver is known to be.
var clientMethods = []string{
	"run_job_flow", "add_job_flow_steps", "start_job_run", "create_job", "update_job", "create_application",
	"submit_job", "submit_job_as_operation", "create_cluster", "create_batch", "create_workflow_template",
	"instantiate_inline_workflow_template", "create_namespaced_custom_object", "ClusterGenerator", "CfnJob",
}

// serviceClient takes a request among its arguments.
var serviceClient = launcher{
	matches: isClientCall,
	read: func(c *call) job.Facts {
		return c.request("").Read(tree.ListAt(c.At, append(slices.Clip(c.Args), c.keywords)...))
	},
	signs: []string{
		"_job_flow", "_job_run", "create_job", "update_job", "create_application", "submit_", "create_cluster", "create_batch",
		"_workflow_template", "custom_object", "CfnJob(", "databricks.sdk", "databricks.bundles",
	},
}

func isClientCall(c callee) bool {
	if match.AnyPrefix(c.Name, "databricks.sdk.", "databricks.bundles.") {
		// A bundle's job is deployed as it is built.
		return match.AnyPrefix(c.Method, "create", "submit", "from_dict") || c.Name == "databricks.bundles.jobs.Job"
	}
	return slices.Contains(clientMethods, c.Method)
}

// httpPost sends a request by hand.
var httpPost = launcher{
	matches: isPost, read: (*call).post,
	signs: []string{"requests.post", "requests.Session", "from requests", "requests as ", "httpx.post", "httpx.Client", "from httpx"},
}

func isPost(c callee) bool {
	switch c.Name {
	case "requests.post", "httpx.post", "requests.Session().post", "httpx.Client().post":
		return true
	}
	return false
}

func (c *call) post() job.Facts {
	body := cmp.Or(c.keywords.Field("json"), c.argument(1, "data"))
	if body.Is(tree.Scalar) {
		body, _ = tree.JSON(body.Text) // a body may be anything, and then is no request
	}
	if strings.HasSuffix(c.argument(0, "url").String(), "/batches") && body.Get("file") != nil {
		return c.request("").LivyBatch(body)
	}
	return c.request("").Read(body)
}
