export const PLANS = `
CREATE TABLE plans (
  id TEXT PRIMARY KEY,
  project_id INTEGER NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
  version INTEGER NOT NULL DEFAULT 1,
  created_at INTEGER NOT NULL,
  updated_at INTEGER NOT NULL,
  -- A deleted plan keeps its row, so that Undo also brings back what refers to it.
  deleted INTEGER NOT NULL DEFAULT 0,
  epic_key TEXT,
  -- Copied from the content, so that the list reads none of it.
  title TEXT NOT NULL,
  task_count INTEGER NOT NULL,
  content TEXT NOT NULL
) STRICT;
`;
