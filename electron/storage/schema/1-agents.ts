export const AGENTS = `
CREATE TABLE agents (
  name TEXT PRIMARY KEY COLLATE NOCASE,
  -- JSON: its launch configs, in order.
  configs TEXT NOT NULL
) STRICT;

CREATE TABLE pipelines (
  project_id INTEGER PRIMARY KEY REFERENCES projects,
  -- JSON: the project's stages.
  pipeline TEXT NOT NULL
) STRICT;
`;
