import type { ReactNode } from 'react';
import type { PersonaProblem } from '../../shared/persona.ts';
import { useAction } from '../ipc/action.ts';
import { usePersonaIndex } from '../ipc/personas.ts';
import { Button } from './Button.tsx';
import { Callout } from './Callout.tsx';

/** One error in a persona file, with a button that shows the file. `actions` follow that button. */
export function PersonaProblemCallout({
  problem,
  actions,
  children,
}: {
  problem: PersonaProblem;
  actions?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  const showFile = useAction('personas.showFile');
  return (
    <Callout
      problem={problem}
      tone={problem.blockedSlug ? 'danger' : 'warning'}
      actions={
        <>
          <Button onClick={() => showFile.mutate({ file: problem.file })}>Show File</Button>
          {actions}
        </>
      }
    >
      {children}
    </Callout>
  );
}

/** The most severe error in the persona files, if there is one. */
export function PersonaProblems({ className }: { className?: string }): ReactNode {
  const problems = usePersonaIndex().data?.problems ?? [];
  const problem = problems.find(({ blockedSlug }) => blockedSlug) ?? problems[0];
  return (
    problem && (
      <div className={className}>
        <PersonaProblemCallout problem={problem}>
          {problems.length > 1 && (
            <p className="faint">The Personas screen lists {problems.length - 1} more.</p>
          )}
        </PersonaProblemCallout>
      </div>
    )
  );
}
