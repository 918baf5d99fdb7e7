import type { DatabaseSync as Connection, SQLOutputValue } from 'node:sqlite';
import { isDamage } from '../storage/failures.ts';

type Row = Record<string, SQLOutputValue>;

/** Hands over rows until the query ends or meets damage, and returns whether it ended. */
function readUntilDamage(from: Connection, sql: string, take: (row: Row) => void): boolean {
  try {
    for (const row of from.prepare(sql).iterate()) take(row);
    return true;
  } catch (error) {
    if (isDamage(error) || /no such table/.test(String(error))) return false;
    throw error;
  }
}

/** A scan stops at the first bad page. So this leaps ever further past it, and reads both ways from where it lands. */
function readByRowid(from: Connection, table: string, take: (row: Row) => void): boolean {
  const select = `SELECT rowid AS _rowid, * FROM ${table} NOT INDEXED`;
  const keep = ({ _rowid, ...row }: Row): void => take(row);
  let whole = true;
  let done = -1;
  for (let leap = 0; leap < Number.MAX_SAFE_INTEGER;) {
    const [before, start] = [done, done + leap];
    const ended = readUntilDamage(from, `${select} WHERE rowid > ${start} ORDER BY rowid`, (row) => {
      done = Number(row._rowid);
      keep(row);
    });
    if (leap > 0 && (ended || done > before))
      readUntilDamage(
        from,
        `${select} WHERE rowid > ${before} AND rowid <= ${start} ORDER BY rowid DESC`,
        keep,
      );
    if (ended) return whole;
    whole = false;
    leap = done > before ? 1 : Math.max(1, leap * 2);
  }
  return false;
}

/** A table that is ordered by its own key is read from both ends. */
function readByKey(from: Connection, table: string, key: string[], take: (row: Row) => void): boolean {
  const backwards = key.map((column) => `${column} DESC`).join();
  if (readUntilDamage(from, `SELECT * FROM ${table} ORDER BY ${key.join()}`, take)) return true;
  readUntilDamage(from, `SELECT * FROM ${table} ORDER BY ${backwards}`, take);
  return false;
}

/** Copies the readable rows of a table into a sound database, and returns whether that was all of them. */
export function salvageTable(from: Connection, to: Connection, table: string): boolean {
  const names = (where: string): string[] =>
    to
      .prepare(`SELECT name FROM pragma_table_info(?) ${where}`)
      .all(table)
      .map(({ name }) => String(name));
  const columns = names('');
  const insert = to.prepare(`INSERT OR IGNORE INTO ${table} VALUES (${columns.map(() => '?').join()})`);
  // `run()` returns the last inserted rowid, which a damaged row may put above 2^53.
  insert.setReadBigInts(true);
  let fitted = true;
  const take = (row: Row): void => {
    try {
      insert.run(...columns.map((name) => row[name] ?? null));
    } catch (error) {
      // A bad page can also read as values of the wrong type.
      if (!/cannot store|datatype mismatch/.test(String(error))) throw error;
      fitted = false;
    }
  };
  const whole = to.prepare('SELECT wr FROM pragma_table_list(?)').get(table)?.wr
    ? readByKey(from, table, names('WHERE pk ORDER BY pk'), take)
    : readByRowid(from, table, take);
  if (!whole && table === 'projects')
    // Everything else hangs on these rows, and the index of their paths is a second copy.
    readUntilDamage(
      from,
      'SELECT id, path, 0 AS trusted, 0 AS opened_at FROM projects INDEXED BY sqlite_autoindex_projects_1 ORDER BY path',
      take,
    );
  return whole && fitted;
}
