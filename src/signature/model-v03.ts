import type { JsonObject } from '../json/values.js';
import { EXTENSION_FIELDS, FLOW_FIELDS, PROVIDER } from './model-v1.js';
import { LEGACY_DEFAULTS, leaves, type Message, type Shape } from './shape.js';

const flow = (...urls: string[]): Message => ({ fields: { ...FLOW_FIELDS, ...leaves(...urls) } });

const FLOWS: Message = {
  fields: {
    authorizationCode: flow('authorizationUrl', 'tokenUrl'),
    clientCredentials: flow('tokenUrl'),
    implicit: flow('authorizationUrl'),
    password: flow('tokenUrl'),
  },
};

const SCHEME_FIELDS = new Map<unknown, Record<string, Shape>>([
  ['apiKey', leaves('in', 'name')],
  ['http', leaves('scheme', 'bearerFormat')],
  ['oauth2', { flows: FLOWS, oauth2MetadataUrl: 'leaf' }],
  ['openIdConnect', leaves('openIdConnectUrl')],
]);

// Each kind of scheme is a class whose `type` has a default, and defaults are not signed.
function scheme({ type }: JsonObject): Shape {
  return { fields: { ...leaves('type', 'description'), ...SCHEME_FIELDS.get(type) }, defaults: { type } };
}

export const SECURITY: Shape = { list: { map: 'leaf' } };

export const ENDPOINT_FIELDS: Record<string, Shape> = {
  ...leaves('url', 'preferredTransport', 'protocolVersion'),
  additionalInterfaces: { list: { fields: leaves('url', 'transport') } },
};

/** The 0.3 card, as the Python SDK models it. */
export const CARD_V03: Message = {
  defaults: LEGACY_DEFAULTS,
  fields: {
    ...leaves('name', 'description', 'version', 'documentationUrl', 'iconUrl'),
    ...leaves('defaultInputModes', 'defaultOutputModes', 'supportsAuthenticatedExtendedCard'),
    ...ENDPOINT_FIELDS,
    provider: PROVIDER,
    capabilities: {
      fields: {
        ...leaves('streaming', 'pushNotifications', 'stateTransitionHistory'),
        extensions: { list: { fields: EXTENSION_FIELDS } },
      },
    },
    securitySchemes: { map: scheme },
    security: SECURITY,
    skills: {
      list: {
        fields: {
          ...leaves('id', 'name', 'description', 'tags', 'examples', 'inputModes', 'outputModes'),
          security: SECURITY,
        },
      },
    },
  },
};
