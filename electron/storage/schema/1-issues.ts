export const ISSUES = `
CREATE TABLE trackers (
  id INTEGER PRIMARY KEY,
  project_id INTEGER NOT NULL REFERENCES projects (id),
  address TEXT NOT NULL,
  connection TEXT NOT NULL,
  -- Counts up as the user adds trackers; 0 for the local one and for one found from origin.
  added INTEGER NOT NULL DEFAULT 0,
  synced_at INTEGER,
  -- Where the next sync goes on from; only the tracker can read it.
  mark TEXT,
  -- When every issue was last read, over which connection, and as whom.
  swept_at INTEGER,
  swept_connection TEXT,
  account TEXT,
  -- Whether an issue has closed or reopened since the blocked ones were last checked.
  blockers_moved INTEGER NOT NULL DEFAULT 0,
  UNIQUE (project_id, address)
) STRICT;

-- slot is the tracker's id * 2^40 + the issue's number, so a tracker's issues are one range, in order
-- of age, in this table and in the text index. A page of the newest reads no more than that page.
CREATE TABLE issues (
  slot INTEGER PRIMARY KEY,
  tracker INTEGER NOT NULL,
  id TEXT NOT NULL,
  key TEXT NOT NULL,
  state TEXT NOT NULL,
  parent_key TEXT,
  is_epic INTEGER NOT NULL,
  blocked INTEGER NOT NULL,
  -- JSON: the fields that no query looks at.
  rest TEXT NOT NULL,
  persona TEXT NOT NULL DEFAULT '',
  -- The fingerprint of the personas that gave that persona. Any other value means: route it again.
  routing TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX issues_by_key ON issues (tracker, key);
CREATE INDEX issues_by_state ON issues (state);
CREATE INDEX issues_by_persona ON issues (persona);
CREATE INDEX issues_by_routing ON issues (tracker, routing);
CREATE INDEX issues_by_parent ON issues (parent_key) WHERE parent_key IS NOT NULL;
CREATE INDEX issues_epics ON issues (tracker, state) WHERE is_epic;
CREATE INDEX issues_blocked ON issues (tracker, state) WHERE blocked;

-- The long texts are apart, so that a list reads none of them.
CREATE TABLE issue_bodies (slot INTEGER PRIMARY KEY, body TEXT NOT NULL) STRICT;
CREATE TABLE issue_details (slot INTEGER PRIMARY KEY, details TEXT NOT NULL) STRICT;

-- What an issue can have several of: labels, assignees, blockers.
CREATE TABLE issue_tags (
  tracker INTEGER NOT NULL,
  kind TEXT NOT NULL,
  value TEXT NOT NULL COLLATE NOCASE,
  slot INTEGER NOT NULL,
  PRIMARY KEY (tracker, kind, value, slot)
) STRICT, WITHOUT ROWID;
CREATE INDEX issue_tags_by_slot ON issue_tags (slot, kind);

CREATE VIRTUAL TABLE issue_text USING fts5 (
  key, title, labels, body, state,
  content = '', contentless_delete = 1, prefix = '1 2 3 4 5 6', tokenize = 'unicode61 remove_diacritics 2'
);
CREATE VIRTUAL TABLE issue_words USING fts5vocab (issue_text, instance);

-- Apart from the issues, so that no sync can lose one.
CREATE TABLE persona_choices (
  project_id INTEGER NOT NULL REFERENCES projects (id),
  issue_id TEXT NOT NULL,
  persona TEXT NOT NULL,
  PRIMARY KEY (project_id, issue_id)
) STRICT, WITHOUT ROWID;

-- What routing has learned of a project. The stamp names the examples that the lessons came from.
CREATE TABLE routing_lessons (
  project_id INTEGER PRIMARY KEY REFERENCES projects (id),
  hints TEXT NOT NULL,
  lessons TEXT NOT NULL DEFAULT '{"examples":0,"learned":[],"leanings":{}}',
  stamp TEXT NOT NULL DEFAULT '',
  was_reset INTEGER NOT NULL DEFAULT 0,
  -- The examples that a reset set aside.
  forgotten TEXT NOT NULL DEFAULT '[]'
) STRICT;
`;
