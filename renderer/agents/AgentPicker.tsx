import type { ReactNode } from 'react';
import { HARNESS_LABELS, HARNESSES } from '../../shared/agent.ts';
import { CODE } from '../../shared/stage.ts';
import { useLive } from '../ipc/live.ts';
import styles from './Agents.module.css';
import { AgentSelect } from './AgentSelect.tsx';
import { useInstalled } from './installed.ts';
import { pickAgent, usePickedAgent } from './store.ts';

/** The agent and model of the next run. `routed` means that no choice or label has settled the persona. */
export function AgentPicker({ projectId, routed }: { projectId: number; routed?: boolean }): ReactNode {
  const { agent = '', model = '' } = usePickedAgent(projectId);
  const stages = useLive('stages.get', { projectId }, ['settings']).data?.stages;
  const fallback = useLive('settings.user', {}, ['settings']).data?.defaultAgent;
  const installed = useInstalled();
  // Among several, their logins decide, and those take too long to check here.
  const only = installed?.length === 1 ? installed[0] : undefined;
  const usual = stages?.find((stage) => stage.name === CODE)?.agent || fallback || only;
  const harness = HARNESSES.find((known) => known === usual);
  const name = agent || usual;
  const configs =
    useLive('agents.list', {}, ['settings']).data?.find((named) => named.name === name)?.configs ?? [];
  const serving = configs.filter(
    ({ enabled, stages: served }) => enabled && (served.length === 0 || served.includes(CODE)),
  );
  const [top] = serving;
  const choose = ({ target }: { target: { value: string } }): void =>
    pickAgent(projectId, { agent, model: target.value.trim() || undefined });
  return (
    <>
      <AgentSelect
        aria-label="Agent"
        className={styles.agent}
        usual={usual ? `${harness ? HARNESS_LABELS[harness] : usual} (usual)` : 'Usual agent'}
        value={agent}
        onChange={(picked) => pickAgent(projectId, { agent: picked })}
      />
      {top?.allowedModels.length ? (
        <select aria-label="Model" value={model} onChange={choose}>
          <option value="">{top.model || top.allowedModels[0]}</option>
          {[...new Set(serving.flatMap(({ allowedModels }) => allowedModels))]
            .filter((allowed) => allowed !== (top.model || top.allowedModels[0]))
            .map((allowed) => (
              <option key={allowed}>{allowed}</option>
            ))}
        </select>
      ) : (
        <input
          aria-label="Model"
          className={styles.model}
          placeholder={top?.model || 'Model'}
          value={model}
          onChange={choose}
        />
      )}
      {routed && top?.libraryPersona && (
        <span className="faint truncate" title="Unless you choose a persona, or a label names one">
          as {top.libraryPersona}
        </span>
      )}
    </>
  );
}
