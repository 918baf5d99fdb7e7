export const REVIEW = `
-- Comments that await sending. Once sent, they are in the run's transcript.
CREATE TABLE review_comments (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
  path TEXT NOT NULL,
  side TEXT NOT NULL,
  line INTEGER NOT NULL,
  quote TEXT NOT NULL,
  text TEXT NOT NULL,
  author TEXT NOT NULL
) STRICT;
CREATE INDEX review_comments_of_run ON review_comments (run_id);
`;
