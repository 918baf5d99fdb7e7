import { FileInput, FilePlus2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Project } from '../../../shared/project.ts';
import { useAction } from '../../ipc/action.ts';
import { Button } from '../../ui/Button.tsx';
import { PersonaProblems } from '../../ui/PersonaProblems.tsx';
import { DescribeForm } from '../drafting/DescribeForm.tsx';
import styles from './NewPlan.module.css';
import { opened } from './opened.ts';
import { TemplateLibrary } from './TemplateLibrary.tsx';

const BLANK = { epic: { title: 'Untitled plan', body: '' }, tasks: [] };

/** The ways to begin a plan. */
export function NewPlan({ project }: { project: Project }): ReactNode {
  const projectId = project.id;
  const create = useAction('plans.create', { onDone: opened });
  const importing = useAction('plans.import', { onDone: opened });
  return (
    <>
      <header className="bar">
        <h1 className="grow truncate">New plan</h1>
        <Button
          look="quiet"
          icon={FileInput}
          busy={importing.isPending}
          onClick={() => importing.mutate({ projectId })}
        >
          Import…
        </Button>
        <Button
          look="quiet"
          icon={FilePlus2}
          busy={create.isPending}
          onClick={() => create.mutate({ projectId, content: BLANK })}
        >
          Blank Plan
        </Button>
      </header>
      <div className="scroll">
        <div className={styles.page}>
          <PersonaProblems />
          <DescribeForm project={project} />
          <TemplateLibrary projectId={projectId} />
        </div>
      </div>
    </>
  );
}
