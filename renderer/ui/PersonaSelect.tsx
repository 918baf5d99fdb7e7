import { Search } from 'lucide-react';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { summaryIn, usePersonas } from '../ipc/personas.ts';
import { onDemand } from './onDemand.tsx';
import { PersonaIcon, PersonaName } from './PersonaIcon.tsx';

const PersonaPicker = onDemand(() => import('./PersonaPicker.tsx'));

const MOST_OPTIONS = 40;
/** No slug has a colon. */
const FIND = ':find';

interface Props extends Omit<ComponentProps<'select'>, 'value' | 'onChange'> {
  value: string;
  onChange: (slug: string) => void;
  /** The slugs to list first, in order, each with a remark to follow its name. */
  first?: ReadonlyMap<string, ReactNode>;
}

/** A dropdown of the personas, by slug, which leads to a search if they are many. Children are options to put ahead of them. */
export function PersonaSelect({ value, onChange, first, children, ...rest }: Props): ReactNode {
  const personas = usePersonas();
  const chosen = summaryIn(personas, value);
  const [finding, setFinding] = useState(false);
  const leading = [...(first?.keys() ?? [])]
    .slice(0, MOST_OPTIONS)
    .flatMap((slug) => summaryIn(personas, slug) ?? []);
  const shown = [...new Set([...leading, ...personas.slice(0, MOST_OPTIONS)])];
  if (chosen && !shown.includes(chosen)) shown.unshift(chosen);
  return (
    <>
      <select
        aria-label={rest.id ? undefined : 'Persona'}
        {...rest}
        value={value}
        onChange={({ target }) => (target.value === FIND ? setFinding(true) : onChange(target.value))}
      >
        {value && (
          <button>
            <PersonaName slug={value} />
          </button>
        )}
        {children}
        {personas.length > MOST_OPTIONS && (
          <option value={FIND}>
            <Search size={20} />
            Find among all {personas.length.toLocaleString('en')}…
          </option>
        )}
        {shown.map(({ slug, role }) => (
          <option key={slug} value={slug}>
            <PersonaIcon slug={slug} />
            {role}
            {first?.get(slug)}
          </option>
        ))}
      </select>
      {finding && <PersonaPicker onPick={onChange} onClose={() => setFinding(false)} />}
    </>
  );
}
