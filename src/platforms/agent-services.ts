import { type Advice, CARD_PATH, type Platform } from './platform.js';

const vertexCard: Advice = {
  fix: 'the card is at …/reasoningEngines/<id>/a2a/v1/card. Scan that exact URL with a Google Cloud access token.',
  source:
    'https://googleapis.github.io/google-api-python-client/docs/dyn/aiplatform_v1beta1.projects.locations.reasoningEngines.a2a.v1.html',
};

const foundryCard: Advice = {
  fix: 'the card is at …/agents/<agent>/endpoint/protocols/a2a/agentCard/v1.0. Scan that exact URL with a Microsoft Entra token for https://ai.azure.com.',
  source: 'https://learn.microsoft.com/azure/foundry/agents/how-to/enable-agent-to-agent-endpoint',
};

const langSmithCard: Advice = {
  fix: `the card is at ${CARD_PATH}?assistant_id=<id>. Scan that exact URL with your key in an X-Api-Key header.`,
  source: 'https://docs.langchain.com/langsmith/server-a2a',
};

const agentCoreCard: Advice = {
  fix: `the card is at /runtimes/<URL-encoded ARN>/invocations${CARD_PATH}. Scan that exact URL with a bearer token, which needs a runtime that accepts OAuth.`,
  source: 'https://aws.github.io/bedrock-agentcore-starter-toolkit/user-guide/runtime/a2a.html',
};

/** Managed agent runtimes, which keep the card at a path of their own and behind a token. */
export const agentServices: Platform[] = [
  {
    name: 'Vertex AI Agent Engine',
    fingerprints: [{ host: /(?:^|-)aiplatform\.googleapis\.com$/ }],
    advice: {
      'card-missing': vertexCard,
      'card-protected': vertexCard,
    },
  },
  {
    name: 'Microsoft Foundry',
    fingerprints: [{ host: /\.services\.ai\.azure\.com$/ }],
    advice: {
      'card-missing': foundryCard,
      'card-protected': foundryCard,
    },
  },
  {
    name: 'LangSmith',
    fingerprints: [{ host: /\.langgraph\.app$/ }],
    advice: {
      'card-missing': langSmithCard,
      'card-protected': langSmithCard,
    },
  },
  {
    name: 'Bedrock AgentCore',
    fingerprints: [{ host: /^bedrock-agentcore\.[a-z0-9-]+\.amazonaws\.com$/ }],
    advice: {
      'card-missing': agentCoreCard,
      'card-protected': agentCoreCard,
      'public-url': {
        fix: "set AGENTCORE_RUNTIME_URL to the runtime's public invocation URL.",
        source: 'The Python package bedrock-agentcore 1.25.0',
      },
    },
  },
];
