import { leaves, type Message, type Shape } from './shape.js';

/** A message whose named text fields are REQUIRED. */
function message(required: string[], others: Record<string, Shape>, present = {}): Message {
  return {
    fields: { ...leaves(...required), ...others },
    present: { ...Object.fromEntries(required.map((name) => [name, ''])), ...present },
  };
}

export const FLOW_FIELDS = { ...leaves('refreshUrl'), scopes: { map: 'leaf' } } satisfies Record<string, Shape>;

const FLOWS: Message = {
  oneOf: true,
  fields: {
    authorizationCode: {
      ...message(['authorizationUrl', 'tokenUrl'], { ...FLOW_FIELDS, pkceRequired: 'leaf' }, { scopes: {} }),
      defaults: { pkceRequired: false },
    },
    clientCredentials: message(['tokenUrl'], FLOW_FIELDS, { scopes: {} }),
    implicit: { fields: { ...FLOW_FIELDS, authorizationUrl: 'leaf' } },
    password: { fields: { ...FLOW_FIELDS, tokenUrl: 'leaf' } },
    deviceCode: message(['deviceAuthorizationUrl', 'tokenUrl'], FLOW_FIELDS, { scopes: {} }),
  },
};

export const SCHEMES = {
  apiKeySecurityScheme: message(['location', 'name'], leaves('description')),
  httpAuthSecurityScheme: message(['scheme'], leaves('description', 'bearerFormat')),
  oauth2SecurityScheme: message([], { ...leaves('description', 'oauth2MetadataUrl'), flows: FLOWS }, { flows: {} }),
  openIdConnectSecurityScheme: message(['openIdConnectUrl'], leaves('description')),
  mtlsSecurityScheme: message([], leaves('description')),
};
export const SCHEME: Message = { oneOf: true, fields: SCHEMES };

const REQUIREMENTS: Shape = { list: { fields: { schemes: { map: { fields: leaves('list') } } } } };

export const SKILL = message(
  ['id', 'name', 'description'],
  { ...leaves('tags', 'examples', 'inputModes', 'outputModes'), securityRequirements: REQUIREMENTS },
  { tags: [] },
);

export const EXTENSION_FIELDS = leaves('uri', 'description', 'required', 'params');
export const PROVIDER = message(['url', 'organization'], {});

/** The 1.0 card, as its protocol buffer defines it. */
export const CARD_V1 = message(
  ['name', 'description', 'version'],
  {
    ...leaves('documentationUrl', 'iconUrl', 'defaultInputModes', 'defaultOutputModes'),
    supportedInterfaces: { list: message(['url', 'protocolBinding', 'protocolVersion'], leaves('tenant')) },
    provider: PROVIDER,
    capabilities: {
      fields: {
        ...leaves('streaming', 'pushNotifications', 'extendedAgentCard'),
        extensions: { list: { fields: EXTENSION_FIELDS, defaults: { required: false } } },
      },
    },
    securitySchemes: { map: SCHEME },
    securityRequirements: REQUIREMENTS,
    skills: { list: SKILL },
  },
  {
    supportedInterfaces: [],
    capabilities: {},
    defaultInputModes: [],
    defaultOutputModes: [],
    skills: [],
    documentationUrl: undefined,
    iconUrl: undefined,
  },
);
