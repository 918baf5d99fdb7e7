import clsx from 'clsx';
import { Eye, Play } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { issueDirectives } from '../../shared/issue-directives.ts';
import { blockedBy, type Issue } from '../../shared/issue.ts';
import { findLoadError, findRouteError } from '../../shared/persona.ts';
import type { Project } from '../../shared/project.ts';
import { TrackerEpicButton } from '../epic/TrackerEpicButton.tsx';
import { CostCaveats } from '../agents/CostCaveats.tsx';
import { usePickedAgent } from '../agents/store.ts';
import { useAction } from '../ipc/action.ts';
import { useLive } from '../ipc/live.ts';
import { usePersonaIndex } from '../ipc/personas.ts';
import { useShortcut } from '../issues/keys.ts';
import { useView } from '../issues/store.ts';
import { useVoice } from '../personas/safety/useVoice.ts';
import { BlockedLine } from '../personas/safety/Verdicts.tsx';
import { Button } from '../ui/Button.tsx';
import { Callout } from '../ui/Callout.tsx';
import { Field } from '../ui/Field.tsx';
import { submitOnChord } from '../ui/keyboard.ts';
import { PersonaProblemCallout } from '../ui/PersonaProblems.tsx';
import { Attachments, attachPasted } from './Attachments.tsx';
import { ExpectedServers } from './ExpectedServers.tsx';
import styles from './IssueWork.module.css';
import { NotesBox } from './NotesBox.tsx';
import { PromptDialog } from './PromptDialog.tsx';
import { StartOptions } from './StartOptions.tsx';
import { dropDraft, editDraft, setDraftImage, useDraft } from './store.ts';

/** What the user can set for one run, and Start Agent. `busy` means that the issue has a live run. */
export function StartForm({
  project,
  issue,
  busy,
}: {
  project: Project;
  issue: Issue;
  busy: boolean;
}): ReactNode {
  const voice = useVoice(issue.persona);
  const personaProblems = usePersonaIndex().data?.problems ?? [];
  const loadError = findRouteError(personaProblems, issue.route);
  const choosePersona = useAction('issues.choosePersona');
  const draft = useDraft(issue.id);
  const details = useLive('issues.details', { projectId: project.id, key: issue.key }, ['issues']).data;
  const blocked = details && blockedBy(details);
  // The list then has the main button.
  const ticking = useView(project.id, 'ticked').length > 0;
  const [previewing, setPreviewing] = useState(false);
  const start = useAction('runs.start', { inlineError: true, onDone: () => dropDraft(issue.id) });
  const { [issue.persona]: directives, ...otherDirectives } = draft.directives ?? {};
  const carried = issueDirectives(issue.body);
  const wanted = {
    ...usePickedAgent(project.id),
    projectId: project.id,
    key: issue.key,
    directives,
    notes: draft.notes,
    images: draft.images,
    base: draft.base,
    directory: draft.directory,
    permissions: draft.permissions,
  };
  const preview = useLive('runs.preview', wanted, ['personas', 'issues'], { enabled: previewing });
  const form = useRef<HTMLFormElement>(null);
  useShortcut('n', () => form.current?.querySelector<HTMLElement>('[name=notes]')?.focus());

  return (
    <form
      ref={form}
      className={clsx('stack', styles.start)}
      aria-label="Start an agent"
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy && !loadError && !start.isPending) start.mutate(wanted);
      }}
      onKeyDown={submitOnChord}
    >
      {carried && carried !== directives && (
        <div className="well">
          <div className="row">
            <span className="grow">This issue carries its own Directives.</span>
            <Button
              onClick={() =>
                editDraft(issue.id, { directives: { ...otherDirectives, [issue.persona]: carried } })
              }
            >
              Use These Directives
            </Button>
          </div>
          <pre className={styles.carried} tabIndex={0}>
            {carried}
          </pre>
        </div>
      )}
      <div className={styles.texts}>
        <Field
          label="Directives"
          aside={
            directives !== undefined && (
              <button
                type="button"
                className="link"
                onClick={() => editDraft(issue.id, { directives: otherDirectives })}
              >
                Edited for this run · Reset
              </button>
            )
          }
        >
          {(control) => (
            <textarea
              {...control}
              value={directives ?? voice.directives}
              onChange={({ target }) =>
                editDraft(issue.id, { directives: { ...otherDirectives, [issue.persona]: target.value } })
              }
            />
          )}
        </Field>
        <Field label="Notes">
          {(control) => (
            <NotesBox
              {...control}
              name="notes"
              projectId={project.id}
              placeholder="Anything the agent should know. Type @ to name a file, or paste an image."
              onPaste={(event) => attachPasted(event, (name) => setDraftImage(issue.id, name, true))}
              value={draft.notes ?? ''}
              onChange={(notes) => editDraft(issue.id, { notes })}
            />
          )}
        </Field>
        <Attachments names={draft.images ?? []} onRemove={(name) => setDraftImage(issue.id, name, false)} />
      </div>
      {blocked && (
        <Callout tone="warning">
          <p className="truncate" title={blocked}>
            {blocked}
          </p>
        </Callout>
      )}
      {voice.blocked.map((verdict) => (
        <BlockedLine key={verdict.target} blocked={verdict} />
      ))}
      {loadError && (
        <PersonaProblemCallout
          problem={loadError}
          actions={
            !findLoadError(personaProblems, issue.persona) && (
              <Button
                onClick={() =>
                  choosePersona.mutate({ projectId: project.id, key: issue.key, persona: issue.persona })
                }
              >
                Use Suggested Persona
              </Button>
            )
          }
        />
      )}
      <ExpectedServers projectId={project.id} issue={issue} />
      <CostCaveats projectId={project.id} />
      {start.error && <Callout problem={start.error} />}
      <div className="row wrap">
        <StartOptions
          projectId={project.id}
          draft={draft}
          onChange={(change) => editDraft(issue.id, change)}
        />
        <div className={clsx('row', styles.go)}>
          {busy && <span className="faint truncate">An agent is working on this issue.</span>}
          {details?.children.some(({ foreign }) => !foreign) && (
            <TrackerEpicButton projectId={project.id} epicKey={issue.key} disabled={busy} />
          )}
          <Button look="quiet" icon={Eye} onClick={() => setPreviewing(true)}>
            Preview
          </Button>
          <Button
            type="submit"
            look={ticking ? 'plain' : 'primary'}
            icon={Play}
            busy={start.isPending}
            disabled={busy || Boolean(loadError)}
            title="Ctrl or ⌘ + Enter"
          >
            Start Agent
          </Button>
        </div>
      </div>
      {previewing && (
        <PromptDialog
          title="What the agent will be told"
          prompt={preview}
          onClose={() => setPreviewing(false)}
        />
      )}
    </form>
  );
}
