import { generateAgentCardSignature } from '@a2a-js/sdk';
import { exportJWK, FlattenedSign, generateKeyPair } from 'jose';

export const card = {
  name: 'Desk',
  description: 'Tracks parcels.',
  version: '1',
  supportedInterfaces: [{ url: 'https://desk.test/a2a', protocolBinding: 'JSONRPC', protocolVersion: '1.0' }],
  capabilities: { streaming: false },
  defaultInputModes: ['text/plain'],
  defaultOutputModes: ['text/plain'],
  skills: [{ id: 'track', name: 'Track', description: 'Finds a parcel.', tags: ['post'] }],
};

export const withParams = (params) => ({ ...card, capabilities: { extensions: [{ uri: 'urn:x', params }] } });

export async function createSigner(alg = 'ES256', kid = 'one') {
  const { privateKey, publicKey } = await generateKeyPair(alg, { extractable: true });
  const header = { alg, kid, typ: 'JOSE' };
  return {
    privateJwk: { ...(await exportJWK(privateKey)), kid },
    jwks: { keys: [{ ...(await exportJWK(publicKey)), kid }] },
    withSdk: (unsigned, extra) => generateAgentCardSignature(privateKey, { ...header, ...extra })(unsigned),
    async overText(served, text) {
      const jws = await new FlattenedSign(Buffer.from(text)).setProtectedHeader(header).sign(privateKey);
      const entry = { protected: jws.protected, signature: jws.signature };
      return { ...served, signatures: [...(served.signatures ?? []), entry] };
    },
  };
}
