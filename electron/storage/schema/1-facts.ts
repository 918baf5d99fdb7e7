// Other programs read these tables: docs/mcp.md describes them.
export const FACTS = `
CREATE TABLE persona_pages (
  id INTEGER PRIMARY KEY,
  -- 0 for the built-ins and the user's own.
  project_id INTEGER NOT NULL,
  slug TEXT NOT NULL,
  page TEXT NOT NULL,
  title TEXT NOT NULL,
  body TEXT NOT NULL,
  hash TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX persona_pages_by_slug ON persona_pages (project_id, slug);

CREATE TABLE persona_facts (
  page_id INTEGER NOT NULL REFERENCES persona_pages (id) ON DELETE CASCADE,
  position INTEGER NOT NULL,
  key TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (page_id, position)
) STRICT, WITHOUT ROWID;

CREATE VIRTUAL TABLE persona_search USING fts5 (
  slug, title, body,
  content = 'persona_pages', content_rowid = 'id', tokenize = 'porter unicode61 remove_diacritics 2'
);
CREATE TRIGGER persona_page_added AFTER INSERT ON persona_pages BEGIN
  INSERT INTO persona_search (rowid, slug, title, body) VALUES (new.id, new.slug, new.title, new.body);
END;
CREATE TRIGGER persona_page_removed AFTER DELETE ON persona_pages BEGIN
  INSERT INTO persona_search (persona_search, rowid, slug, title, body)
  VALUES ('delete', old.id, old.slug, old.title, old.body);
END;
`;
