/** What is the same in all spellings of a field's name: `dependsOn`, `depends_on`, `Depends On`. */
export function looseName(name: string): string {
  return name.replace(/[\s_-]/g, '').toLowerCase();
}

/** Renames each key that differs from one of `names` only in case or separators, unless that name is also a key. */
export function normalizeKeys(
  object: Record<string, unknown>,
  names: readonly string[],
): Record<string, unknown> {
  const canonicalNames = new Map(names.map((name) => [looseName(name), name]));
  const normalized = new Map<string, unknown>();
  for (const [key, value] of Object.entries(object)) {
    const name = canonicalNames.get(looseName(key));
    normalized.set(name && !Object.hasOwn(object, name) && !normalized.has(name) ? name : key, value);
  }
  return Object.fromEntries(normalized);
}
