import { mkdirSync } from 'node:fs';
import path from 'node:path';
import type { DatabaseSync as Connection, SQLInputValue, StatementSync } from 'node:sqlite';
import { Problem } from '../../shared/problem.ts';
import { explain, meetDamage, unwritable } from './failures.ts';
import { MIGRATIONS } from './migrations.ts';
import { DatabaseSync } from './sqlite.ts';

type Values = SQLInputValue[] | [Record<string, SQLInputValue>];

export const databaseFile = (dataFolder: string): string => path.join(dataFolder, 'rolecall.db');

/** Throws if the file's tables are of a version that this release does not know. */
export function refuseNewer(file: string, version: number): void {
  if (version > MIGRATIONS.length)
    throw new Problem(
      `${file} was written by a newer Rolecall.`,
      'Update Rolecall. The file has not been touched.',
    );
}

/** One connection to the database that the app, its worker and the command all share. */
export class Database {
  readonly #file: string;
  readonly #connection: Connection;
  readonly #statements = new Map<string, StatementSync>();

  constructor(dataFolder: string) {
    this.#file = databaseFile(dataFolder);
    try {
      mkdirSync(dataFolder, { recursive: true, mode: 0o700 });
    } catch (error) {
      throw unwritable(this.#file, error);
    }
    this.#connection = this.#explained(() => new DatabaseSync(this.#file, { timeout: 10_000 }));
    try {
      this.#migrate();
    } catch (error) {
      this.close();
      throw error;
    }
  }

  get<Row>(sql: string, ...values: Values): Row | undefined {
    return this.#explained(() => this.#prepare(sql).get(...(values as SQLInputValue[])) as Row | undefined);
  }

  all<Row>(sql: string, ...values: Values): Row[] {
    return this.#explained(() => this.#prepare(sql).all(...(values as SQLInputValue[])) as Row[]);
  }

  /** Returns how many rows changed. */
  run(sql: string, ...values: Values): number {
    return this.#explained(() => {
      const statement = this.#prepare(sql);
      // The result includes the connection's last inserted rowid. A delete from an FTS5 table leaves
      // one above 2^53, which Node refuses to convert to a number.
      statement.setReadBigInts(true);
      try {
        return Number(statement.run(...(values as SQLInputValue[])).changes);
      } finally {
        statement.setReadBigInts(false);
      }
    });
  }

  /** Does `work` under the write lock, all or nothing. Inside another transaction it joins that one. */
  transaction<Result>(work: () => Result): Result {
    if (this.#connection.isTransaction) return work();
    this.#exec('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.#exec('COMMIT');
      return result;
    } finally {
      if (this.#connection.isTransaction) this.#exec('ROLLBACK');
    }
  }

  /** The value in a column of JSON. SQLite keeps no checksums, so damage to a long text shows only here. */
  parse<Value>(json: string): Value {
    try {
      return JSON.parse(json) as Value;
    } catch {
      throw meetDamage(this.#file);
    }
  }

  /** A number that changes whenever another connection commits. */
  foreignVersion(): number {
    return this.#pragma('data_version');
  }

  close(): void {
    this.#connection.close();
  }

  #prepare(sql: string): StatementSync {
    const statement = this.#statements.get(sql) ?? this.#connection.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #pragma(name: string): number {
    return Number(this.get<Record<string, number>>(`PRAGMA ${name}`)?.[name]);
  }

  #exec(sql: string): void {
    this.#explained(() => this.#connection.exec(sql));
  }

  #explained<Result>(call: () => Result): Result {
    try {
      return call();
    } catch (error) {
      throw explain(error, this.#file);
    }
  }

  #version(): number {
    const version = this.#pragma('user_version');
    refuseNewer(this.#file, version);
    return version;
  }

  #migrate(): void {
    const version = this.#version();
    this.#exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL');
    if (version === MIGRATIONS.length) return;
    this.transaction(() => {
      // Read again under the lock: another process may have got here first.
      for (const sql of MIGRATIONS.slice(this.#version())) this.#exec(sql);
      this.#exec(`PRAGMA user_version = ${MIGRATIONS.length}`);
    });
  }
}
