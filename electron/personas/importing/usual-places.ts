import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import type { Format, FoundPlace } from '../../../shared/persona-formats.ts';

const OPENCODE = ['agents', 'agent', 'opencode.json', 'opencode.jsonc'];

/** Those of the other tools' usual files and folders that exist, for the user and in a repository. */
export function usualPlaces(env: NodeJS.ProcessEnv, repository?: string): FoundPlace[] {
  const home = env.HOME || homedir();
  const config = env.XDG_CONFIG_HOME || path.join(home, '.config');
  const places: [Format, string | undefined, string[]][] = [
    ['claude', env.CLAUDE_CONFIG_DIR, ['agents']],
    ['claude', home, ['.claude/agents']],
    ['claude', repository, ['.claude/agents']],
    ['copilot', home, ['.copilot/agents']],
    ['copilot', repository, ['.github/agents', '.github/chatmodes']],
    ['opencode', path.join(config, 'opencode'), OPENCODE],
    ['opencode', repository, ['.opencode/agents', '.opencode/agent', 'opencode.json', 'opencode.jsonc']],
    ['robos', home, ['.config/robos/agent-personas.json']],
    ['jazz', home, ['.jazz/personas']],
    ['hanzo', home, ['.hanzo/workspace/PERSONA.md', '.hanzo/workspace/personas']],
    ['flowly', home, ['.flowly/workspace/personas']],
  ];
  const all = places.flatMap(([format, base, names]) =>
    base ? names.map((name) => ({ format, path: path.join(base, name) })) : [],
  );
  return [...new Map(all.map((place) => [place.path, place])).values()].filter((place) =>
    existsSync(place.path),
  );
}
