export const SAFETY = `
CREATE TABLE accepted_texts (
  hash TEXT PRIMARY KEY,
  accepted_at INTEGER NOT NULL
) STRICT;
`;
