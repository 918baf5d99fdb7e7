import { copyFile, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Finding } from '../../shared/finding.ts';
import { report } from '../../shared/problem.ts';
import type { Environment } from '../processes/environment.ts';
import { createServices, type Services } from '../services.ts';
import { Database, databaseFile } from '../storage/database.ts';
import { checkWritable } from '../storage/failures.ts';
import type { Folders } from '../storage/folders.ts';
import { doctor } from './doctor.ts';
import { outsideRun } from './examine.ts';

async function diagnoseAndClose(services: Services, repository: string): Promise<Finding[]> {
  try {
    return await doctor(services, () => services.projects.at(repository));
  } finally {
    await services.close();
  }
}

/** Copies the database of `dataDirectory` to `targetDirectory`, or leaves the target empty if it cannot be read. */
async function copyDatabase(dataDirectory: string, targetDirectory: string): Promise<void> {
  const [source, target] = [databaseFile(dataDirectory), databaseFile(targetDirectory)];
  const suffixes = ['', '-wal'];
  await Promise.allSettled(suffixes.map((suffix) => copyFile(source + suffix, target + suffix)));
  try {
    using disposables = new DisposableStack();
    const database = disposables.adopt(new Database(targetDirectory), (opened) => opened.close());
    // The copy has no owner locks, so crash recovery would terminate the processes of live runs and locked worktrees.
    database.run('PRAGMA foreign_keys = OFF');
    database.run('DELETE FROM run_holds');
    database.run('DELETE FROM runs');
  } catch {
    await Promise.all(suffixes.map((suffix) => rm(target + suffix, { force: true })));
  }
}

/**
 * Runs every check for `repository`. If the data directory is read-only or its database does not open,
 * that is the Storage finding, and the other checks use a temporary copy of the database.
 */
export async function runDoctor(
  folders: Folders,
  environment: Environment,
  repository: string,
): Promise<Finding[]> {
  let services: Services;
  try {
    checkWritable(folders.data);
    services = createServices(folders, environment);
  } catch (error) {
    const storageFinding: Finding = { name: 'Storage', level: 'error', ...outsideRun(report(error)) };
    const data = await mkdtemp(path.join(tmpdir(), 'rolecall-doctor-'));
    try {
      await copyDatabase(folders.data, data);
      const findings = await diagnoseAndClose(createServices({ ...folders, data }, environment), repository);
      return findings.map((finding) => (finding.name === storageFinding.name ? storageFinding : finding));
    } finally {
      await rm(data, { recursive: true, force: true });
    }
  }
  return diagnoseAndClose(services, repository);
}
