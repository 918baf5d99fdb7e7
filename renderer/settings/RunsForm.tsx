import type { ComponentProps, ReactNode } from 'react';
import type { UserSettings } from '../../shared/settings.ts';
import { useLive } from '../ipc/live.ts';
import { request } from '../ipc/request.ts';
import { SaveForm } from './SaveForm.tsx';
import { Section } from './Section.tsx';
import styles from './Settings.module.css';
import { type Draft } from './store.ts';
import { UnknownSettings } from './UnknownSettings.tsx';

const WHOLE = { type: 'number', required: true };
const LIMIT = { type: 'number', min: 0.01, step: 'any', placeholder: 'No limit' };
const PROGRAM = { type: 'text', placeholder: 'Automatic', spellCheck: false };

const SETTINGS: [name: keyof UserSettings, label: string, hint: string, input: ComponentProps<'input'>][] = [
  ['maxRuns', 'Runs at once', 'Any more wait in the queue.', { ...WHOLE, min: 1, max: 64 }],
  [
    'maxCostUsd',
    'Cost limit',
    'In US dollars a run. It cannot stop Codex or Gemini CLI, and stops OpenCode only between turns.',
    LIMIT,
  ],
  ['maxSilentMinutes', 'Silence limit', 'Minutes that a working agent may go without any output.', LIMIT],
  [
    'maxBackgroundMinutes',
    'Background timeout',
    'Minutes that a run waits for background commands after the agent’s turn.',
    { type: 'number', required: true, min: 0.01, max: 1440, step: 'any' },
  ],
  [
    'checkRetries',
    'Check retries',
    'How often a failed check goes back to the agent.',
    { ...WHOLE, min: 0, max: 10 },
  ],
  ['notifications', 'Notifications', 'When a run needs you or ends.', { type: 'checkbox' }],
  ['editor', 'Editor', 'A program and its arguments, such as code --new-window.', PROGRAM],
  ['terminal', 'Terminal', 'Where you continue a conversation yourself, such as kitty.', PROGRAM],
  [
    'catalogUrl',
    'Persona catalog',
    'The address of a catalog that your team hosts.',
    { ...PROGRAM, placeholder: 'Bundled only' },
  ],
];

function valueOf(text: string, type?: string): unknown {
  if (type === 'checkbox') return text === 'true';
  if (type === 'number') return text ? Number(text) : null;
  return text.trim();
}

function save(changed: Draft): Promise<unknown> {
  const change = SETTINGS.filter(([name]) => name in changed).map(
    ([name, , , { type }]) => [name, valueOf(changed[name]!, type)] as const,
  );
  return request('settings.changeUser', { change: Object.fromEntries(change) });
}

/** Edits the user's own settings. */
export function RunsForm(): ReactNode {
  const saved = useLive('settings.user', {}, ['settings']);
  return (
    <SaveForm id="user" saved={saved} onSave={save}>
      {(form, wrong) => (
        <>
          <UnknownSettings names={saved.data?.unknown} />
          <Section title="Runs" about="Your own settings, for every project.">
            {SETTINGS.map(([name, label, hint, input]) => {
              const box = input.type === 'checkbox';
              return (
                <label key={name} className={`row ${styles.setting}`}>
                  <span className="grow">
                    {label}
                    <span className="faint">{hint}</span>
                  </span>
                  <input
                    {...input}
                    {...(box ? { checked: form.text(name) === 'true' } : { value: form.text(name) })}
                    aria-invalid={wrong === name}
                    onChange={({ target }) => form.set(name, box ? String(target.checked) : target.value)}
                  />
                </label>
              );
            })}
          </Section>
        </>
      )}
    </SaveForm>
  );
}
