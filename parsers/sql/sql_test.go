package sql

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sparkvet/sparkvet/job"
)

// read takes each "§" for a hole, and knows the views "literal", and "few" and "groups" of a large table.
func read(statement string) (Statement, func(job.Span) string) {
	source := &job.Source{Path: "job.py", Data: strings.ReplaceAll(statement, "§", job.Hole)}
	result := Read(source.Whole(), func(name string) (job.Rows, bool) {
		bound, ok := map[string]job.Bound{"few": job.Bounded, "{few}": job.Bounded, "groups": job.Grouped}[name]
		if name == "literal" {
			return job.Rows{}, true
		}
		return job.RowsFrom(job.Unbounded, job.Span{}).AtMost(bound, job.Span{}), ok
	})
	return result, func(at job.Span) string { return source.Data[at.Start:at.End] }
}

var bounds = map[job.Bound][]string{
	job.Bounded: {
		"select * from t limit 10;",
		"SELECT * FROM t WHERE a = '§' LIMIT §",
		"SELECT * FROM t LIMIT :rows",
		"SELECT count(*), max(day) AS newest FROM t",
		"SELECT round(100 * SUM(a) / count(*), 2) FROM t WHERE b",
		"SELECT a IS DISTINCT FROM b FROM few",
		"SELECT current_date()",
		"SELECT * FROM VALUES (1, 2), (3, 4) AS t(a, b)",
		"SELECT * FROM `Few` f JOIN global_temp.few g ON f.a = g.a",
		"SELECT * FROM few LEFT SEMI JOIN t USING (a)",
		"SELECT * FROM {few}",
		"SELECT * FROM (SELECT * FROM t LIMIT 5) x WHERE a IN (SELECT a FROM u)",
		"WITH a AS (SELECT * FROM t LIMIT 5), b (x) AS (SELECT * FROM a) SELECT * FROM b",
		"SELECT * FROM t UNION ALL SELECT * FROM u LIMIT 3",
		"SELECT count(*) FROM t UNION SELECT count(*) FROM u",
		"SELECT * FROM t INTERSECT SELECT * FROM few",
		"SELECT * FROM few EXCEPT SELECT * FROM t",
		"SELECT * FROM range(10, 1000)",
		"SELECT * FROM t TABLESAMPLE (10 ROWS)",
		"SELECT * FROM system.information_schema.tables",
		"SELECT version FROM (DESCRIBE HISTORY t)",
		"FROM t SELECT max(a)",
		"FROM t |> WHERE a |> AGGREGATE count(*)",
		"SELECT explode(a) FROM literal",
		"SELECT * FROM explode(array(1, 2))",
		"SELECT * FROM literal LATERAL VIEW posexplode(a) AS i, b",
		"SELECT size(collect_list(a)) FROM t",
		"SELECT 1 FROM t HAVING count(*) > 0",
		"/* a /* b */ c */ SELECT 1",
		`SELECT replace(a, r'\', '') FROM t LIMIT 1`,
		"SELECT TOP 10 a FROM t",
		"SELECT * FROM (SELECT a, row_number() OVER (ORDER BY b) n FROM t) x WHERE x.n <= 10 ORDER BY n",
		"SELECT x.id FROM {few} x LEFT JOIN db.t a ON a.id = x.id WHERE a.id IS NULL",
		"SELECT * FROM few LEFT OUTER JOIN db.t ON (t.id = few.id) WHERE few.a > 1 AND t.id IS NULL",
		"SELECT a FROM t WHERE ROWNUM <= 10",
		"SELECT * FROM pg_catalog.pg_tables",
		"SELECT a FROM t ORDER BY a FETCH FIRST 10 ROWS ONLY",
		"/* why */ SHOW TABLES IN §",
		"WITH a AS (SELECT * FROM t) INSERT INTO u SELECT * FROM a",
	},
	job.Grouped: {
		"SELECT a, sum(b) FROM t GROUP BY a ORDER BY 2",
		"SELECT DISTINCT a FROM t",
		"WITH r AS (SELECT *, rank() OVER (PARTITION BY a ORDER BY b) AS n FROM t) SELECT * FROM r WHERE b > 1 AND n < §",
		"SELECT * FROM t QUALIFY row_number() OVER w = 1",
		"SELECT DISTINCT(a) FROM t",
		"SELECT * FROM groups, few",
		"SELECT collect_list(a) FROM groups",
		"SELECT * FROM (groups JOIN few USING (a))",
	},
	job.Modest: {"SELECT * FROM sales.orders.snapshots"},
	job.Packed: {
		"SELECT collect_list(a) FROM t",
		"SELECT a, to_json(array_agg(b)) FROM t GROUP BY a",
	},
	job.Untraced: {
		"", "§", "SELECT * FROM (", "SELECT * FROM t §", "SELECT § FROM t", "SELECT * FROM (§) q", "SELECT * FROM {other}",
		"WITH § SELECT * FROM a", "SELECT * FROM range(§)", "SELECT a §", "SELECT §(a) AS b FROM t",
		"SELECT * FROM " + strings.Repeat("(", 100_000) + "t" + strings.Repeat(")", 100_000),
	},
	job.Unbounded: {
		"SELECT * FROM t -- LIMIT 10",
		"SELECT * FROM t WHERE note = 'it\\'s LIMIT 10'",
		"SELECT * FROM t LIMIT ALL",
		"SELECT a, limit FROM t WHERE limit > 3",
		"SELECT * FROM § WHERE day = §",
		"SELECT * FROM §.§",
		"SELECT * FROM t JOIN (SELECT a FROM u LIMIT 5) USING (a)",
		"SELECT max(a) OVER (PARTITION BY b), first(a) IGNORE NULLS OVER w FROM t",
		"SELECT a, (SELECT max(a) FROM u) FROM t",
		"SELECT * EXCEPT (a) FROM t",
		"(SELECT * FROM t LIMIT 1) UNION ALL (SELECT * FROM u)",
		"SELECT explode(a) FROM few",
		"SELECT * FROM few LATERAL VIEW explode(a) AS b",
		"SELECT * FROM parquet.`s3a://lake/a-b (1)`",
		"SELECT * FROM range(2000000)",
		"TABLE t",
		"SELECT * FROM (SELECT row_number() OVER (ORDER BY b) n FROM t) WHERE n > 1",
		"SELECT * FROM (SELECT row_number() OVER (ORDER BY b) n FROM t) WHERE n <> 1",
		"SELECT * FROM (SELECT row_number() OVER (ORDER BY b) n FROM t) WHERE n <= total",
		"SELECT * FROM (SELECT row_number() OVER (ORDER BY b) n FROM t) WHERE n = 1 OR b",
		"SELECT * FROM few x LEFT JOIN t a ON a.id = x.id WHERE a.closed IS NULL",
		"SELECT * FROM few x LEFT JOIN t a ON a.id = x.id WHERE x.id IS NULL",
		"SELECT * FROM few x LEFT JOIN t a ON a.id = x.id WHERE a.id IS NOT NULL",
		"SELECT * FROM few x FULL OUTER JOIN t a ON a.id = x.id WHERE a.id IS NULL",
		"SELECT * FROM VALUES (1), (2) v JOIN t",
		"SELECT top, aggregate(a, 0, (x, y) -> x + y) FROM t",
		"SELECT * FROM few, LATERAL explode(a)",
	},
}

func TestBounds(t *testing.T) {
	for want, statements := range bounds {
		for _, statement := range statements {
			if got, _ := read(statement); got.Rows.Bound != want {
				t.Errorf("%.80s: bound %d, want %d", statement, got.Rows.Bound, want)
			}
		}
	}
}

func TestOriginAndShuffles(t *testing.T) {
	for _, test := range []struct {
		statement, origin string
		shuffles          bool
	}{
		{"SELECT * FROM few JOIN sales.orders USING (a)", "sales.orders", true},
		{"SELECT * FROM t limit 1", "limit", false},
		{"SELECT * FROM (SELECT a FROM t GROUP BY a)", "GROUP", true},
		{"SELECT * FROM t UNION ALL SELECT * FROM u", "t", false},
		{"INSERT INTO t SELECT DISTINCT a FROM u", "INSERT", true},
		{"SET TIME ZONE 'UTC'", "SET", false},
	} {
		got, at := read(test.statement)
		if at(got.Rows.Origin) != test.origin || Shuffles(test.statement) != test.shuffles {
			t.Errorf("%s: got %+v from %q", test.statement, got, at(got.Rows.Origin))
		}
	}
}

func TestSet(t *testing.T) {
	for statement, want := range map[string][2]string{
		"SET spark.a=1":               {"spark.a", "1"},
		"\n set spark.a = 'x=(y' ;\n": {"spark.a", "'x=(y'"},
		"SET `spark.a`=`b c`":         {"spark.a", "b c"},
		"-- why\nSET spark.a=1;\r\n":  {"spark.a", "1"},
		"SET spark.a":                 {},
		"SET VAR a = 1":               {},
	} {
		got, at := read(statement)
		if [2]string{got.Key.String(), at(got.Value.Span())} != want || got.Rows.Bound != job.Bounded {
			t.Errorf("%q: got %q = %q", statement, got.Key, got.Value)
		}
	}
}

func TestViews(t *testing.T) {
	for _, test := range []struct {
		statement, view string
		bound           job.Bound
	}{
		{"CREATE OR REPLACE TEMP VIEW Top AS SELECT * FROM t LIMIT 5", "top", job.Bounded},
		{"CREATE GLOBAL TEMPORARY VIEW IF NOT EXISTS v (a) AS WITH w AS (TABLE groups) TABLE w", "v", job.Grouped},
		{"CREATE TEMPORARY VIEW v USING csv OPTIONS (path 'a')", "v", job.Unbounded},
		{"CACHE LAZY TABLE v AS SELECT * FROM t", "v", job.Unbounded},
		{"CREATE VIEW v AS SELECT * FROM t", "", job.Bounded},
	} {
		if got, _ := read(test.statement); got.View != test.view || got.ViewRows.Bound != test.bound {
			t.Errorf("%s: got %+v", test.statement, got)
		}
	}
}

func TestSplit(t *testing.T) {
	source := &job.Source{Path: "a.py", Data: "USE a;; -- b; c\nSELECT ';' ;\n/* ; */"}
	if got := fmt.Sprintf("%q", Split(source.Whole())); got != `["USE a" "SELECT ';' "]` {
		t.Errorf("got %s", got)
	}
}

func FuzzRead(f *testing.F) {
	for _, statement := range append(bounds[job.Bounded], "SET a=b", "CREATE TEMP VIEW v AS TABLE t") {
		f.Add(statement)
	}
	f.Fuzz(func(t *testing.T, statement string) {
		got, _ := read(statement)
		if got.Rows.Bound > got.Rows.Source.Bound {
			t.Errorf("more rows come out than went in: %+v", got.Rows)
		}
		for _, part := range Split(job.Literal(statement, job.Span{Path: "job.py"})) {
			if len(Split(part)) != 1 {
				t.Errorf("%q is not one statement", part)
			}
		}
		Shuffles(statement)
		Expression(statement)
	})
}

func BenchmarkRead(b *testing.B) {
	statement := "WITH paid AS (SELECT shop, day, amount FROM sales.orders WHERE state = 'paid') " +
		"SELECT shop, sum(amount) AS total FROM paid JOIN sales.shops USING (shop) GROUP BY shop ORDER BY total DESC"
	b.SetBytes(int64(len(statement)))
	for b.Loop() {
		read(statement)
	}
}
