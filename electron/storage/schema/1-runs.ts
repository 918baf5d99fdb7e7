export const RUNS = `
CREATE TABLE runs (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  project_id INTEGER NOT NULL REFERENCES projects,
  issue_id TEXT NOT NULL,
  status TEXT NOT NULL,
  -- The process that works on the run; null once it has ended.
  owner TEXT,
  -- JSON: the Run, and what its agent is started with.
  run TEXT NOT NULL,
  launch TEXT NOT NULL
) STRICT;
CREATE INDEX runs_of_issue ON runs (project_id, issue_id, number, status);
CREATE UNIQUE INDEX one_live_run_per_issue ON runs (project_id, issue_id) WHERE owner IS NOT NULL;

CREATE TABLE transcript_entries (
  run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
  seq INTEGER NOT NULL,
  -- JSON. Where long text was clipped for the window, the whole entry is beside it.
  entry TEXT NOT NULL,
  whole TEXT,
  PRIMARY KEY (run_id, seq)
) STRICT;

-- What the user has told a run, from any process, until it has been acted on.
CREATE TABLE run_orders (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
  body TEXT NOT NULL
) STRICT;

CREATE TABLE permission_rules (
  project_id INTEGER NOT NULL REFERENCES projects,
  rule TEXT NOT NULL,
  PRIMARY KEY (project_id, rule)
) STRICT;
`;
