export const PLAN_SYNC = `
-- What each plan has sent to each tracker. item is a task's id, or '' for the epic.
CREATE TABLE plan_issues (
  plan_id TEXT NOT NULL,
  tracker_id INTEGER NOT NULL REFERENCES trackers (id),
  item TEXT NOT NULL,
  entry TEXT NOT NULL,
  PRIMARY KEY (plan_id, tracker_id, item)
) STRICT;

-- A row for each sync under way. One whose owner is gone counts for nothing.
CREATE TABLE plan_syncs (plan_id TEXT PRIMARY KEY, owner TEXT NOT NULL, progress TEXT NOT NULL) STRICT;
`;
