import { mapEntries } from '../json/values.js';
import type { Snapshot } from '../report.js';

const SPEC_FIELDS = ['name', 'description', 'version', 'provider', 'documentationUrl', 'iconUrl', 'tags', 'examples'];

/** Long enough that no one can write another text to match it. */
export function fingerprint(text: string): string {
  return `#${process.getBuiltinModule('node:crypto').hash('sha256', text, 'base64url').slice(0, 16)}`;
}

/**
 * For a card that took credentials: its text becomes fingerprints, which show a change and not what it says.
 * Skill ids, modes, interfaces and keys stay.
 */
export function sealed(snapshot: Snapshot): Snapshot {
  if (snapshot.isSealed) return snapshot;
  const fields = (texts: Record<string, string>) =>
    mapEntries(texts, (name, text) => [SPEC_FIELDS.includes(name) ? name : fingerprint(name), fingerprint(text)]);
  const logins = (all: string[][]) => all.map((needs) => needs.map(fingerprint));
  return {
    ...snapshot,
    ...(snapshot.olderView && { olderView: sealed(snapshot.olderView) }),
    isSealed: true,
    fields: fields(snapshot.fields),
    extensions: mapEntries(snapshot.extensions, (uri, { required, details }) => [
      fingerprint(uri),
      { required, details: fingerprint(details) },
    ]),
    logins: logins(snapshot.logins),
    schemes: mapEntries(snapshot.schemes, (name, details) => [fingerprint(name), fingerprint(details)]),
    skills: mapEntries(snapshot.skills, (id, skill) => [
      id,
      { ...skill, fields: fields(skill.fields), ...(skill.logins && { logins: logins(skill.logins) }) },
    ]),
  };
}
