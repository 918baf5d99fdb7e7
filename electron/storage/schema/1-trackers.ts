export const TRACKERS = `
-- Never emptied: a variable still holds its token after the connection that named it is gone.
CREATE TABLE token_variables (name TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- What GitHub said of a repository found from origin; parent is null if it is no fork.
CREATE TABLE fork_parents (
  tracker_id INTEGER PRIMARY KEY REFERENCES trackers (id),
  parent TEXT
) STRICT;
`;
