import { FileText, Star } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Persona, SOURCE_NAMES, sourcesOf } from '../../shared/persona.ts';
import { useAction } from '../ipc/action.ts';
import { usePersonaIndex } from '../ipc/personas.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { Callout } from '../ui/Callout.tsx';

const DEFAULT_HINT = 'The default persona takes the issues that no label or keyword decides';

/** Where a persona comes from and is saved to, whether it is the default, and what its files lack. */
export function Origin({ persona: { slug, source, warnings } }: { persona: Persona }): ReactNode {
  const index = usePersonaIndex().data;
  const showFile = useAction('personas.showFile');
  const makeDefault = useAction('personas.setDefault');
  const isDefault = index?.defaultPersona === slug;
  const [top, ...below] = sourcesOf(source).map(({ kind }) => SOURCE_NAMES[kind]);
  const { file } = source;
  return (
    <>
      <div className="row" role="group" aria-label="Source">
        <p className="grow truncate faint" title={file ?? undefined}>
          {file
            ? `Saved in ${[top, ...below].join(', over ')}`
            : 'Built in. Your changes are saved in agent-personas.json'}
        </p>
        {file && (
          <Button look="quiet" icon={FileText} title={file} onClick={() => showFile.mutate({ file })}>
            Show File
          </Button>
        )}
        {isDefault && (
          <span title={DEFAULT_HINT}>
            <Badge tone="accent">{index.forThisLaunch ? 'Default for this launch' : 'Default persona'}</Badge>
          </span>
        )}
        {(!isDefault || index.forThisLaunch) && (
          <Button look="quiet" icon={Star} title={DEFAULT_HINT} onClick={() => makeDefault.mutate({ slug })}>
            Make Default
          </Button>
        )}
      </div>
      {warnings.length > 0 && (
        <Callout tone="warning">
          {[...new Set(warnings)].map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </Callout>
      )}
    </>
  );
}
