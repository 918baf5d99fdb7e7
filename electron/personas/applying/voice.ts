import { defaultDirectives, FIELD_LABELS, type Persona } from '../../../shared/persona.ts';
import type { Blocked } from '../../../shared/safety.ts';
import { type Applying, blockedNotice } from './applying.ts';
import { scan } from './scan.ts';
import type { Souls } from './souls.ts';

const GUIDANCE = [FIELD_LABELS.developmentGuidance, FIELD_LABELS.implementationPrompt];

/** All that SOUL.md and a persona add to one agent's system prompt. */
export interface Voice {
  soul: string;
  persona: Persona;
  directives: string;
  blocked: Blocked[];
}

/** Applies SOUL.md and a persona for a run. `directives` is what the user left in the Directives box. */
export async function voiceOf(
  { applying, souls }: { applying: Applying; souls: Souls },
  written: Persona,
  { projectId, trust, directives }: { projectId?: number; trust?: boolean; directives?: string },
): Promise<Voice> {
  const [persona, verdict] = [await applying.applied(written), await applying.verdict(written)];
  const blocked: Blocked[] = [];
  const texts: string[] = [];
  for (const { scope, file, text, flags, hash, blocked: isBlocked } of await souls.inEffect(
    projectId,
    trust,
  )) {
    const name = scope === 'user' ? 'The user’s SOUL.md' : 'The repository’s SOUL.md';
    if (isBlocked)
      blocked.push({
        name: scope === 'user' ? 'your SOUL.md' : 'the repository’s SOUL.md',
        target: file,
        flags,
        hash,
        blocked: true,
      });
    texts.push(isBlocked ? blockedNotice(name, flags) : await applying.fill(text.trim(), persona));
  }
  if (verdict.blocked)
    blocked.push({ ...verdict, name: `the persona ${written.slug}`, target: written.slug });

  // Directives often begin as a copy of the guidance, which must not get around its block.
  const held = verdict.blocked ? verdict.flags.filter(({ field }) => GUIDANCE.includes(field!)) : [];
  const copied =
    directives && held.length > 0
      ? scan(directives).filter(({ rule }) => held.some((flag) => flag.rule === rule))
      : [];
  return {
    soul: texts.join('\n\n'),
    persona,
    directives:
      copied.length > 0
        ? blockedNotice('A copy of the persona’s guidance', copied)
        : (directives ?? defaultDirectives(persona)),
    blocked,
  };
}
