// Finds access restrictions that are misspelt or misplaced, so that they never result in full access.
import { looseName } from '../../../shared/loose-name.ts';
import { isWithinOneEdit } from '../../../shared/misspelling.ts';
import { type Access, ACCESS_LEVELS } from '../../../shared/persona.ts';
import type { Keys } from './frontmatter.ts';

const ASSIGNMENT = /^[\s>*#-]*["']?([a-z][\w -]{2,20}?)["'*]*\s*[:=：][\s:*"']*([\w -]+?)["',;.]*\s*(#.*)?$/i;
/** `access read-only`, with the colon missing or replaced by another character. */
const UNSEPARATED = /^\s*(access).?\s*(read.?only|none)\s*$/i;

/** A restriction that is not written as a valid `access` field. */
export interface MalformedRestriction {
  key: string;
  access: Access;
  /** A sentence that names `key` and the access that applies instead. */
  warning: string;
}

/** Whether `key` is `access`, a misspelling of it, or a variant such as `accessLevel`. */
export function isAccessKey(key: string): boolean {
  return isWithinOneEdit(key, 'access') || /^access(level|mode|type|rights)$/.test(looseName(key));
}

/** The most restrictive of `levels`. */
export function getStrictestAccess(...levels: (Access | undefined)[]): Access {
  return ACCESS_LEVELS.findLast((level) => levels.includes(level)) ?? 'full';
}

/** The level that `value` names, allowing one typing error. */
function guessAccess(value: unknown): Access | undefined {
  const names = [value].flat().filter((item) => typeof item === 'string');
  if (value === false || names.some((name) => /^no(access)?$/.test(looseName(name)))) return 'none';
  return ACCESS_LEVELS.findLast((level) => names.some((name) => isWithinOneEdit(name, level)));
}

/**
 * The restrictions among `unknownKeys`. With `isOwnFormat`, an access key with an unrecognised value is read-only;
 * other products may use `access` for something else.
 */
export function findMalformedKeys(unknownKeys: Keys, isOwnFormat: boolean): MalformedRestriction[] {
  return Object.entries(unknownKeys).flatMap(([key, value]) => {
    const access = isAccessKey(key)
      ? (guessAccess(value) ?? (isOwnFormat ? 'read-only' : 'full'))
      : isReadOnlyFlag(key, value)
        ? 'read-only'
        : 'full';
    if (access === 'full') return [];
    const cause =
      key === 'access'
        ? `Its “access” is ${JSON.stringify(value).slice(0, 40)}, which is not one of ${ACCESS_LEVELS.join(', ')}`
        : `Its key “${key}” should be “access”`;
    return { key, access, warning: `${cause}, so its access is ${access}.` };
  });
}

function isReadOnlyFlag(key: string, value: unknown): boolean {
  return looseName(key) === 'readonly'
    ? /^"?(true|yes|on|1)"?$/i.test(JSON.stringify(value))
    : typeof value === 'string' && looseName(value) === 'readonly';
}

/** The restrictions in `lines`, which were not parsed as top-level keys. */
export function findMisplacedLines(lines: string[]): MalformedRestriction[] {
  return lines.flatMap((line) => {
    const [, key = '', value] =
      (line.length < 200 && (ASSIGNMENT.exec(line) ?? UNSEPARATED.exec(line))) || [];
    const access = isAccessKey(key) ? guessAccess(value) : undefined;
    if (!access || access === 'full') return [];
    const warning = `Its “${key}” is not a top-level key between two “---” lines; its access is ${access}.`;
    return { key, access, warning };
  });
}
