import type { ComponentProps, ReactNode } from 'react';
import { HARNESS_LABELS } from '../../shared/agent.ts';
import { useLive } from '../ipc/live.ts';

interface Props extends Omit<ComponentProps<'select'>, 'value' | 'onChange'> {
  value: string;
  /** What the empty choice stands for. */
  usual: string;
  onChange: (name: string) => void;
}

/** A dropdown of the named agents and the harnesses. One that is not installed cannot be chosen. */
export function AgentSelect({ value, usual, onChange, ...rest }: Props): ReactNode {
  const named = useLive('agents.list', {}, ['settings']).data ?? [];
  const harnesses = useLive('agents.detect', { logins: false }, []).data ?? [];
  const choices = new Map<string, { label: string; missing?: boolean }>([
    ['', { label: usual }],
    ...(value ? [[value, { label: value }] as const] : []),
    ...harnesses.map(
      ({ harness, version }) => [harness, { label: HARNESS_LABELS[harness], missing: !version }] as const,
    ),
    ...named.map(({ name }) => [name, { label: name }] as const),
  ]);
  return (
    <select {...rest} value={value} onChange={({ target }) => onChange(target.value)}>
      {[...choices].map(([name, { label, missing }]) => (
        <option key={name} value={name} disabled={missing}>
          {missing ? `${label} (not installed)` : label}
        </option>
      ))}
    </select>
  );
}
