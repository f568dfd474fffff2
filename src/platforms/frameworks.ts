import { CARD_PATH, type Platform } from './platform.js';

const ADK = 'The Python package google-adk 2.17.1';
const PYTHON_SDK = 'The Python package a2a-sdk 1.4.1';
const STARLETTE = 'https://github.com/encode/starlette/blob/master/starlette';
const JS_SDK = 'https://github.com/a2aproject/a2a-js/blob/main/src/server/express';

export const frameworks: Platform[] = [
  {
    name: 'Google ADK',
    fingerprints: [
      // What ADK's card builder writes: a default description, and these tags on model and tool skills.
      { text: /"description":\s*"An ADK Agent"/ },
      { text: /"tags":\s*\[\s*"llm"(?:,\s*"(?:tools|planning|code_execution)")?\s*\]/ },
    ],
    advice: {
      'public-url': {
        fix: 'pass to_a2a(agent_card=…) a card that holds the public URL; AgentCardBuilder(agent=…, rpc_url=…) builds one. With adk api_server, set the URL in agent.json.',
        source: ADK,
      },
      'auth-undeclared': {
        fix: 'pass security_schemes to to_a2a or AgentCardBuilder. That only declares the scheme, so also list it as a requirement in the card.',
        source: ADK,
      },
      'card-legacy-path': {
        fix: `upgrade google-adk and a2a-sdk; current versions serve ${CARD_PATH}.`,
        source: ADK,
      },
    },
  },
  {
    name: 'Starlette or FastAPI',
    fingerprints: [
      { header: 'server', value: /^uvicorn/i },
      { text: /^\{"detail":"(?:Not Found|Method Not Allowed)"\}/ },
    ],
    advice: {
      'card-missing': {
        fix: "add the routes from a2a-sdk's create_agent_card_routes(card) to the top-level app, not to a mounted one.",
        source: PYTHON_SDK,
      },
      'card-is-html': {
        fix: 'put the routes from create_agent_card_routes(card) before any catch-all route or mount at "/".',
        source: PYTHON_SDK,
      },
      'card-legacy-path': {
        fix: `upgrade a2a-sdk and use create_agent_card_routes(card), which serves ${CARD_PATH}.`,
        source: PYTHON_SDK,
      },
      'card-cache': {
        fix: 'pass cache_control="public, max-age=3600" to create_agent_card_routes. Upgrade a2a-sdk if it lacks that option.',
        source: PYTHON_SDK,
      },
      cors: {
        fix: 'add CORSMiddleware after any auth middleware, with allow_origins=["*"], allow_methods=["*"] and allow_headers=["*"].',
        source: `${STARLETTE}/middleware/cors.py`,
      },
      'public-url': {
        fix: "put the public URL in the card, not the address that uvicorn binds to. If you build it from the request, pass your proxy's address to uvicorn's --forwarded-allow-ips.",
        source: 'https://github.com/encode/uvicorn/blob/master/docs/settings.md',
      },
      'endpoint-not-found': {
        fix: "make rpc_url in create_jsonrpc_routes, or path_prefix in create_rest_routes, match the path of the card's URL.",
        source: PYTHON_SDK,
      },
      'endpoint-redirect': {
        fix: "the router redirects a path that differs from its route by a trailing slash, and a mounted app's root ends in one. Give the card the route's exact path.",
        source: `${STARLETTE}/routing.py`,
      },
    },
  },
  {
    name: 'Express',
    fingerprints: [{ header: 'x-powered-by', value: /^Express$/i }, { text: /<pre>Cannot (?:GET|POST) \// }],
    advice: {
      'card-missing': {
        fix: `add app.use("${CARD_PATH}", agentCardHandler({ agentCardProvider })). For a card on disk, give express.static the option dotfiles: "allow".`,
        source: `${JS_SDK}/agent_card_handler.ts`,
      },
      'card-is-html': {
        fix: `mount agentCardHandler at ${CARD_PATH} before the route that serves index.html.`,
        source: `${JS_SDK}/agent_card_handler.ts`,
      },
      'card-protected': {
        fix: 'mount agentCardHandler before the authentication middleware.',
        source: `${JS_SDK}/agent_card_handler.ts`,
      },
      'card-legacy-path': {
        fix: `mount agentCardHandler at ${CARD_PATH} as well.`,
        source: `${JS_SDK}/agent_card_handler.ts`,
      },
      'card-cache': {
        fix: 'serve the card with a current agentCardHandler, which sends an ETag and takes cache: { maxAge: 3600 }.',
        source: `${JS_SDK}/agent_card_handler.ts`,
      },
      cors: {
        fix: 'add app.use(cors()) from the cors package before authentication and the A2A routes. Its origin option limits who may call.',
        source: 'The README of the cors package',
      },
      'endpoint-not-found': {
        fix: "mount jsonRpcHandler or restHandler with app.use at the path of the card's URL.",
        source: `${JS_SDK}/json_rpc_handler.ts`,
      },
      'endpoint-is-html': {
        fix: 'mount jsonRpcHandler or restHandler before the route that serves index.html.',
        source: `${JS_SDK}/json_rpc_handler.ts`,
      },
      'body-not-parsed': {
        fix: 'add express.json({ type: ["application/json", "application/a2a+json"] }) before your own A2A routes.',
        source: `${JS_SDK}/rest_handler.ts`,
      },
    },
  },
];
