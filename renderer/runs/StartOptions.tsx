import { Folder, GitBranch } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PermissionMode } from '../../shared/run.ts';
import { useLive } from '../ipc/live.ts';
import styles from './IssueWork.module.css';
import type { Draft } from './store.ts';

const PERMISSIONS: Record<PermissionMode, string> = {
  ask: 'Ask before commands',
  sandboxed: 'Sandboxed, no asking',
  full: 'Full access',
};

/** The permission mode, base branch and working directory of the next run. */
export function StartOptions({
  projectId,
  draft,
  onChange,
}: {
  projectId: number;
  draft: Draft;
  onChange: (change: Draft) => void;
}): ReactNode {
  const { data: bases, refetch } = useLive('runs.bases', { projectId }, ['settings']);
  const directories = useLive('runs.directories', { projectId }, []).data ?? [];
  const base = draft.base ?? bases?.usual ?? '';
  return (
    <>
      <select
        aria-label="Permissions"
        value={draft.permissions ?? 'ask'}
        onChange={({ target }) => onChange({ permissions: target.value as PermissionMode })}
      >
        {Object.entries(PERMISSIONS).map(([mode, label]) => (
          <option key={mode} value={mode}>
            {label}
          </option>
        ))}
      </select>
      {bases && bases.names.length > 0 && (
        <select
          aria-label="Base branch"
          title="The branch to start from"
          className={styles.base}
          value={base}
          onFocus={() => void refetch()}
          onChange={({ target }) => onChange({ base: target.value })}
        >
          <button>
            <GitBranch />
            <span className="truncate">{base || 'HEAD'}</span>
          </button>
          {bases.usual === null && <option value="">HEAD</option>}
          {bases.names.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
      {(directories.length > 0 || draft.directory) && (
        <select
          aria-label="Working directory"
          title="The directory that the agent starts in"
          className={styles.base}
          value={draft.directory ?? ''}
          onChange={({ target }) => onChange({ directory: target.value || undefined })}
        >
          <button>
            <Folder />
            <span className="truncate">{draft.directory ?? 'Root'}</span>
          </button>
          <option value="">Repository root</option>
          {directories.map((directory) => (
            <option key={directory}>{directory}</option>
          ))}
        </select>
      )}
    </>
  );
}
