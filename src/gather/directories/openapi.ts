import { asList, asObject, asText, asTexts, type JsonObject } from '../../json/values.js';
import { CARD_PATH } from '../../platforms/platform.js';
import { pathSegment } from '../../text/path-segment.js';

const CARD = /\/(?:agent[-_]?card(?:\.json)?|agent\.json)$/i;
const A2A_SEGMENT = /\/a2a(?:\/|$)/i;
const OPERATION = /(?:\/v1)?\/message[:/](?:send|stream)$/;
const PARAMETER = /\{[^{}/]{0,100}\}/g;
const LONGEST_PATH = 500;

export interface OpenApiAgents {
  /** Paths where a card may be. */
  cards: string[];
  /** Such paths with a parameter that the document has no value for. */
  patterns: string[];
}

export function agentsInOpenApi(document: JsonObject): OpenApiAgents {
  const routes = Object.entries(asObject(document.paths))
    .filter(([path]) => path.startsWith('/') && path.length <= LONGEST_PATH)
    .map(([path, item]) => ({ path, item: asObject(item) }));
  const cardRoutes = routes.filter(({ path, item }) => item.get && CARD.test(path));
  const endpoints = routes
    .filter(({ path, item }) => item.post && isEndpoint(path, asObject(item.post)))
    .map(({ path, item }) => ({ path: path.replace(OPERATION, '').replace(/\/$/, ''), item }));

  // An endpoint's card is usually under it, whether or not the document says so.
  const places = [...cardRoutes, ...endpoints.map(({ path, item }) => ({ path: path + CARD_PATH, item }))];
  const known = endpoints.map(({ path }) => path).filter((path) => !path.includes('{'));
  const cards = places
    .slice(0, 200)
    .flatMap(({ path, item }) => (path.includes('{') ? filledIn(path, item, known) : path));
  // A tag also marks the routes that manage agents, so only a path that says A2A is worth telling the user of.
  const patterns = places
    .map(({ path }) => path)
    .filter((path) => path.includes('{') && !path.endsWith('/agent.json'))
    .filter((path) => A2A_SEGMENT.test(path) || cardRoutes.some((route) => route.path === path));

  // A server behind a proxy lists its prefix here.
  const server = asText(asObject(asList(document.servers)[0]).url) ?? '';
  const prefix = /^\/(?!\/)/.test(server) ? server.replace(/\/$/, '') : '';
  const finish = (paths: string[]) => [...new Set(paths)].map((path) => prefix + path);
  return { cards: finish(cards), patterns: finish(patterns) };
}

function isEndpoint(path: string, post: JsonObject): boolean {
  if (OPERATION.test(path)) return true;
  return !/\/tasks\b/.test(path) && (A2A_SEGMENT.test(path) || asTexts(post.tags).some((tag) => /\ba2a\b/i.test(tag)));
}

/** A path with one parameter, once for each value that the parameter lists or that an endpoint has in its place. */
function filledIn(template: string, item: JsonObject, endpoints: string[]): string[] {
  const [head = '', tail, ...more] = template.split(PARAMETER);
  if (tail === undefined || more.length > 0) return [];
  const parameters = [item, item.get, item.post].flatMap((owner) => asList(asObject(owner).parameters)).map(asObject);
  const listed = parameters
    .filter((parameter) => parameter.in === 'path')
    .flatMap(({ schema }) => asTexts(asObject(schema).enum));
  const used = endpoints.filter((path) => path.startsWith(head)).map((path) => path.slice(head.length));
  return [...listed.slice(0, 200).map(pathSegment), ...used.filter((id) => /^[^/]+$/.test(id)).slice(0, 200)].map(
    (id) => head + id + tail,
  );
}
