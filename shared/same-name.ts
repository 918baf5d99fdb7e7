const normalizeName = (name: string): string => name.trim().normalize('NFC').toLowerCase();

/** Compares names in any language, ignoring case, surrounding spaces and Unicode composition. */
export function isSameName(first: string, second: string): boolean {
  return normalizeName(first) === normalizeName(second);
}
