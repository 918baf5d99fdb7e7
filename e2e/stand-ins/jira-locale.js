/** Translations of Jira's built-in names and error texts. A test may also set `site.translations` to its own. */
export const GERMAN = {
  Task: 'Aufgabe',
  Epic: 'Epos',
  'Sub-task': 'Unteraufgabe',
  'To Do': 'Zu erledigen',
  'In Progress': 'In Arbeit',
  Declined: 'Abgelehnt',
  Done: 'Fertig',
  Fixed: 'Behoben',
  Duplicate: 'Duplikat',
  Summary: 'Zusammenfassung',
  Description: 'Beschreibung',
  Environment: 'Umgebung',
  Labels: 'Stichwörter',
  Resolution: 'Lösung',
  'Epic Link': 'Epos-Verknüpfung',
  'Epic Name': 'Epos-Name',
  "Field 'labels' cannot be set. It is not on the appropriate screen, or unknown.":
    'Das Feld „labels“ kann nicht gesetzt werden. Es ist nicht in der Bildschirmmaske oder unbekannt.',
};

/** Translates a response body into the account's language. Only Cloud lets a request force English. */
export function translateResponse(site, headers, body) {
  const forcesEnglish =
    site.cloud && headers['x-force-accept-language'] === 'true' && /^en\b/.test(headers['accept-language']);
  if (!site.translations || forcesEnglish) return body;
  const translate = (text) => site.translations[text] ?? text;
  return JSON.parse(JSON.stringify(body), (key, value) => {
    if (key === 'name' && typeof value === 'string') return translate(value);
    if (!['names', 'errors'].includes(key) || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([id, text]) => [id, translate(text)]));
  });
}
