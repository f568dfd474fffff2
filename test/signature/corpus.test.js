import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { verifyCard } from '../../src/signature/verify.js';

// An optional folder of cards signed by the official SDKs, with each verifier's recorded answer.
const folder = new URL('../../../shared/signed/', import.meta.url);
const read = (file) => JSON.parse(readFileSync(new URL(file, folder), 'utf8'));
const cases = existsSync(folder) ? read('index.json') : [];

const VERIFIERS = {
  'js-1.3.0': 'JavaScript SDK 1.x',
  'js-1.3.0-via-resolver': 'JavaScript SDK 1.x after its card resolver',
  'python-1.1.0': 'Python SDK 1.x',
  'python-0.3.26': 'Python SDK 0.3',
};

describe.skipIf(cases.length === 0)('cards signed by the official SDKs', () => {
  it.each(cases)('$file', async ({ file, editedAfterSigning, verifiers }) => {
    const [check] = (await verifyCard(read(file), { pinned: read('jwks.json') })).checks;
    if (!Object.values(verifiers).includes('accept')) {
      expect(check.status).toBe('invalid');
      return;
    }
    const rejecting = Object.keys(VERIFIERS).filter((id) => verifiers[id] === 'reject');
    expect(check.status).toBe('valid');
    expect(check.rejectedBy.map(({ verifier }) => verifier)).toEqual(rejecting.map((id) => VERIFIERS[id]));
    // An edit that leaves exactly the signed text cannot be seen.
    if (editedAfterSigning) expect(check.uncovered.length > 0).toBe(verifiers['plain-jcs'] === 'reject');
  });
});
