import { type ReactNode, useMemo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { ProblemReport } from '../../shared/problem.ts';
import { useAction } from '../ipc/action.ts';
import { usePersona, usePersonaIndex } from '../ipc/personas.ts';
import { showScreen } from '../shell/store.ts';
import { Button } from '../ui/Button.tsx';
import { Callout } from '../ui/Callout.tsx';
import { Split } from '../ui/Split.tsx';
import { toRow } from './draft.ts';
import { toLines } from './lines.ts';
import { PersonaEditor } from './PersonaEditor.tsx';
import { PersonaList } from './PersonaList.tsx';
import styles from './Personas.module.css';
import { usePersonaScreen } from './store.ts';

const PROBLEMS_SHOWN = 20;

export default function PersonasScreen(): ReactNode {
  const { data, error } = usePersonaIndex();
  const selected = usePersonaScreen((state) => state.selected);
  // Only the keys, so that typing draws the editor and one line again, and not the whole list.
  const draftKeys = usePersonaScreen(useShallow((state) => Object.keys(state.drafts)));
  const lines = useMemo(() => (data ? toLines(data.personas, draftKeys) : []), [data, draftKeys]);
  const line = lines.find(({ key }) => key === selected) ?? lines[0];
  return (
    <Split
      id="personas"
      listWidth={320}
      list={<PersonaList lines={lines} selected={line?.key ?? null} />}
      detail={
        <>
          <Problems problems={error ? [error] : (data?.problems ?? [])} />
          {data?.untrusted && <Untrusted />}
          {line && <Opened key={line.key} rowKey={line.key} />}
        </>
      }
    />
  );
}

function Opened({ rowKey }: { rowKey: string }): ReactNode {
  const persona = usePersona(rowKey);
  const draft = usePersonaScreen((state) => state.drafts[rowKey]);
  const isReady = persona || (draft && (persona === null || rowKey.startsWith('new:')));
  return isReady && <PersonaEditor row={toRow(rowKey, persona ?? undefined, draft)} />;
}

function Untrusted(): ReactNode {
  return (
    <div className={styles.problems}>
      <Callout actions={<Button onClick={() => showScreen('settings')}>Open Settings</Button>}>
        This repository has personas of its own. They load once you trust it.
      </Callout>
    </div>
  );
}

function Problems({ problems }: { problems: (ProblemReport & { file?: string })[] }): ReactNode {
  const showFile = useAction('personas.showFile');
  if (problems.length === 0) return null;
  return (
    <div className={styles.problems}>
      {problems.slice(0, PROBLEMS_SHOWN).map((problem) => (
        <Callout
          key={problem.message}
          problem={problem}
          actions={
            problem.file && (
              <Button onClick={() => showFile.mutate({ file: problem.file! })}>Show File</Button>
            )
          }
        />
      ))}
      {problems.length > PROBLEMS_SHOWN && (
        <p className="faint">And {problems.length - PROBLEMS_SHOWN} more.</p>
      )}
    </div>
  );
}
