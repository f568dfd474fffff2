import { isIP } from 'node:net';
import { jsonOrNothing } from '../json/parse.js';
import { asObject, type JsonObject } from '../json/values.js';
import type { Pin } from '../net/address.js';
import { regionFor } from '../net/aws-scope.js';
import type { WebhookAddress } from '../net/webhook.js';
import type { ScanOptions } from '../options.js';
import type { Grade, ProbeLevel, Report } from '../report.js';
import { listOf, quote } from '../text/phrases.js';
import { UsageError } from '../usage-error.js';
import type { Baseline } from './baseline.js';
import { type FileContent, readData, readPattern } from './content.js';
import { type Login, readLogin } from './credentials.js';
import { readOptionFile } from './files.js';
import { addressIn, type Target } from './target.js';
import type { Script } from './tests.js';
import { readWebhook } from './webhook.js';

export const GRADES: Grade[] = ['A+', 'A', 'B', 'C', 'D', 'F'];

export interface GateSettings {
  failOn: 'error' | 'warning' | 'change' | 'never';
  minGrade: Grade | undefined;
  requireCallable: boolean;
  requiredClients: string[];
  allowNoCard: boolean;
  ignore: string[];
  baseline: Baseline | undefined;
}

/** The option `since`, once it is read. */
export interface Since {
  isCard: boolean;
  addChanges(report: Report, gate: GateSettings): void;
  /** A report for each earlier target that no scan has asked about. */
  gone(gate: GateSettings): Iterable<Report>;
}

/** What the user wants of a result. Only its tests have a part in what is sent. */
export interface Policy {
  name: string | undefined;
  tests: Script[];
  expect: RegExp | undefined;
  verbose: boolean;
  cardSource: boolean;
  gate: GateSettings;
  earlier?: Since | undefined;
}

/** Options, checked and parsed once for any number of targets. */
export interface Settings extends Policy {
  probe: ProbeLevel | undefined;
  message: string | undefined;
  data: JsonObject | undefined;
  file: FileContent | undefined;
  skills: boolean;
  /** What the required clients do and a scan otherwise would not: streams by dialect, and a lookup of the task. */
  wanted: { streams: string[]; taskAgain: boolean };
  endpoint: URL | undefined;
  webhook: WebhookAddress | undefined;
  pins: Pin[];
  login: Login | undefined;
  trustedOrigins: string[];
  browserOrigin: string | undefined;
  jwks: URL | JsonObject | undefined;
  timeoutMs: number;
  waitMs: number;
  allowPrivate: boolean;
  /** As given. Many jobs may share one file, so `withEarlier` reads it. */
  since: ScanOptions['since'];
}

/** One target, with its own settings and credentials. */
export interface Job extends Settings {
  target: Target;
  level: ProbeLevel;
}

export function createJob(target: Target, settings: Settings): Job {
  const aws = settings.login?.headers.find((credential) => credential.aws)?.aws;
  const signed = settings.endpoint ?? (target.kind === 'remote' && !target.listed ? target.url : undefined);
  if (aws && signed && !regionFor(signed, aws)) {
    throw new UsageError(`${signed.host} names no AWS region. Add it, as in --aws-sigv4 us-east-1, or set AWS_REGION.`);
  }
  return { ...settings, target, level: probeLevel(settings, target) };
}

/** Leaves `file`, `tests` and `baseline` to `prepare`, which loads their readers only when they are given. */
export function readSettings(options: ScanOptions): Settings {
  if (options.message?.trim() === '') throw new UsageError('--message is empty.');
  // As from a variable that is not set: the gate would pass in silence.
  if ([options.requireClient].flat().some((ids) => ids !== undefined && idsIn(ids).length === 0))
    throw new UsageError('--require-client is empty.');
  if (options.failOn === 'change' && options.since === undefined)
    throw new UsageError('--fail-on change needs --since, with an earlier report or card.');
  return {
    name: options.name,
    tests: [],
    file: undefined,
    probe: ifGiven(options.probe, (probe) => oneOf('--probe', probe, ['none', 'ping', 'message', 'full'])),
    message: options.message,
    data: ifGiven(options.data, (data) => readData('--data', data)),
    expect: ifGiven(options.expect, (pattern) => readPattern('--expect', pattern)),
    skills: options.skills ?? false,
    wanted: { streams: [], taskAgain: false },
    endpoint: ifGiven(options.endpoint, (url) => addressIn('--endpoint', url)),
    webhook: readWebhook(options),
    pins: [options.resolve ?? []].flat().map(readPin),
    login: readLogin(options),
    trustedOrigins: [options.trustOrigin ?? []].flat().map((origin) => addressIn('--trust-origin', origin).origin),
    browserOrigin: ifGiven(options.origin, (origin) => addressIn('--origin', origin).origin),
    jwks: ifGiven(options.jwks, readJwks),
    timeoutMs: milliseconds('--timeout', options.timeout ?? 60, 0.001),
    waitMs: milliseconds('--wait', options.wait ?? 0, 0),
    allowPrivate: options.allowPrivate ?? false,
    since: options.since,
    verbose: options.verbose ?? false,
    cardSource: options.cardSource ?? false,
    gate: {
      failOn: oneOf('--fail-on', options.failOn ?? 'error', ['error', 'warning', 'change', 'never']),
      minGrade: ifGiven(options.minGrade, (grade) => oneOf('--min-grade', grade.toUpperCase(), GRADES)),
      requireCallable: options.requireCallable ?? false,
      requiredClients: idsIn(options.requireClient).map((id) => id.toLowerCase()),
      allowNoCard: options.allowNoCard ?? false,
      ignore: idsIn(options.ignore),
      baseline: undefined,
    },
  };
}

/** How far a kind of target is probed. An option that would be silently useless at that level is refused. */
export function probeLevel(settings: Settings, target: Pick<Target, 'kind'> & { listed?: boolean }): ProbeLevel {
  if (target.listed && settings.endpoint) throw new UsageError('--endpoint is for one agent, not for a list.');
  const isCalled = target.kind === 'remote' || settings.endpoint !== undefined;
  const level = settings.probe ?? (target.listed ? 'ping' : isCalled ? 'message' : 'none');
  const { message, data, file, expect, skills } = settings;
  const needsMessage = Object.entries({ message, data, file, expect, skills }).find(([, value]) => value)?.[0];
  if ((needsMessage || settings.tests.length > 0) && (level === 'none' || level === 'ping')) {
    const what = needsMessage ? `--${needsMessage}` : 'A test';
    throw new UsageError(`${what} needs a real message, and none is sent here. Add --probe message.`);
  }
  if (settings.webhook && level !== 'full')
    throw new UsageError('--webhook is tested only in a full scan. Add --probe full.');
  return level;
}

function idsIn(option: string | string[] = []): string[] {
  return [option].flat().flatMap((ids) => ids.split(/[\s,]+/).filter(Boolean));
}

function ifGiven<Raw, Parsed>(value: Raw | undefined, parse: (value: Raw) => Parsed): Parsed | undefined {
  return value === undefined ? undefined : parse(value);
}

export function oneOf<Choice extends string>(flag: string, value: string, choices: readonly Choice[]): Choice {
  const choice = choices.find((candidate) => candidate === value);
  if (!choice) throw new UsageError(`${flag} must be ${listOf(choices, 10, 'or')}, not ${quote(String(value))}.`);
  return choice;
}

export function milliseconds(flag: string, seconds: number, least: number): number {
  if (seconds >= least && seconds <= 86_400) return seconds * 1000;
  throw new UsageError(`${flag} must be a number of seconds ${least > 0 ? 'above' : 'from'} 0, up to 86400.`);
}

function readPin(entry: string): Pin {
  const [, host, port, address = ''] = /^\[?([^\]]+?)\]?:(\d+):\[?([^\]]+)\]?$/.exec(entry) ?? [];
  if (!host || !isIP(address)) {
    throw new UsageError(`--resolve needs HOST:PORT:ADDRESS, such as shop.example:443:127.0.0.1, not ${quote(entry)}.`);
  }
  return { host: URL.parse(`http://${host}`)?.hostname ?? host, port: Number(port), address };
}

function readJwks(source: string): URL | JsonObject {
  if (/^https?:\/\//i.test(source)) return addressIn('--jwks', source);
  const keys = asObject(jsonOrNothing(readOptionFile('--jwks', source)));
  if (Array.isArray(keys.keys)) return keys;
  if (typeof keys.kty === 'string') return { keys: [keys] };
  throw new UsageError(`${quote(source)} is not a JSON Web Key Set in UTF-8: it has no "keys" list.`);
}
