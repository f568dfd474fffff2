import { VERSION } from '../generated/version.js';

export const PROTOCOL_VERSIONS = ['1.0', '0.3'];

const MODES = ['text/plain', 'application/json'];

/** One card for all clients: 1.0 reads `supportedInterfaces`, and 0.3 the three fields after it. */
export function agentCard(url: string) {
  return {
    name: 'a2a-scan',
    description: 'Finds out whether other agents can find, trust and call an A2A agent, and what to fix if not.',
    version: VERSION,
    supportedInterfaces: PROTOCOL_VERSIONS.map((protocolVersion) => ({
      url,
      protocolBinding: 'JSONRPC',
      protocolVersion,
    })),
    url,
    preferredTransport: 'JSONRPC',
    protocolVersion: '0.3.0',
    capabilities: { streaming: false, pushNotifications: false },
    defaultInputModes: MODES,
    defaultOutputModes: MODES,
    skills: [
      {
        id: 'scan',
        name: 'Scan an agent',
        description:
          'Fetches the Agent Card of a domain or URL, checks it, tries its endpoint and returns a graded report. ' +
          'Takes the target in text, or as the data part {"target": "shop.example"}.',
        tags: ['a2a', 'scan', 'diagnostics'],
        examples: ['scan shop.example', 'Please check https://shop.example/a2a'],
      },
      {
        id: 'check-card',
        name: 'Check an Agent Card',
        description:
          'Checks an Agent Card without calling anything that it names, and returns a graded report. ' +
          'Takes the card as a data part, bare or as {"card": {...}}.',
        tags: ['a2a', 'agent-card', 'validation'],
        examples: ['{"card": {"name": "Parcel Desk", "url": "https://shop.example/a2a", "skills": []}}'],
        inputModes: ['application/json'],
      },
    ],
  };
}
