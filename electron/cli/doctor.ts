import type { Command } from 'commander';
import { problemText } from '../../shared/problem.ts';
import { runDoctor } from '../doctor/run-doctor.ts';
import { restored } from '../processes/environment.ts';
import { findFolders } from '../storage/folders.ts';
import { subcommand } from './command.ts';
import { print, table } from './terminal/output.ts';

const MARKS = { ok: '✓', warning: '!', error: '✗' };

export function addDoctorCommand(program: Command): void {
  subcommand(
    program,
    'doctor',
    'check git, the agent and its login, Xvfb, storage, the tracker and the personas',
  ).action(async (options: { repo?: string; json?: boolean }) => {
    const findings = await runDoctor(
      findFolders(process.env),
      async () => restored(process.env),
      options.repo ?? '.',
    );
    print(options, findings, () =>
      table(findings.map((finding) => [MARKS[finding.level], finding.name, problemText(finding)])),
    );
    process.exitCode = Number(findings.some(({ level }) => level === 'error'));
  });
}
