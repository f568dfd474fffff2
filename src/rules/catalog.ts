import { verdictOf } from '../causes/cause.js';
import type { Category } from '../report.js';
import { nearest } from '../text/nearest.js';
import { quote } from '../text/phrases.js';
import { UsageError } from '../usage-error.js';
import { browserRules } from './browser.js';
import { registryRule } from './card/registries.js';
import { schemaRules } from './card/schema.js';
import { skillRules } from './card/skills.js';
import { urlRules } from './card/urls.js';
import { versionRules } from './card/versions.js';
import { changeRules } from './changes.js';
import { clientRules } from './clients.js';
import { conformanceRules } from './conformance/index.js';
import { buildRules } from './discovery/build.js';
import { contentRules } from './discovery/content.js';
import { reachRules } from './discovery/reach.js';
import { servingRules } from './discovery/serving.js';
import { answerRules } from './endpoint/answers.js';
import { capabilityRules } from './endpoint/capabilities.js';
import { exampleRules } from './endpoint/examples.js';
import { habitRules } from './endpoint/habits.js';
import { protocolRules } from './endpoint/protocol.js';
import { replyRules } from './endpoint/replies.js';
import { steadinessRules } from './endpoint/steadiness.js';
import { streamingRules } from './endpoint/streaming.js';
import { styleRules } from './endpoint/styles.js';
import { taskRules } from './endpoint/tasks.js';
import { testRule } from './endpoint/tests.js';
import { transportRules } from './endpoint/transport.js';
import { wireVersionRules } from './endpoint/versions.js';
import { requiredClientRule } from './required-clients.js';
import type { CategorisedRule, Rule } from './rule.js';
import { authRules } from './trust/auth.js';
import { cardTextRules } from './trust/card-text.js';
import { enforcementRules } from './trust/enforcement.js';
import { extendedCardRules } from './trust/extended-card.js';
import { leakRule } from './trust/leaks.js';
import { paymentRules } from './trust/payment.js';
import { schemeRules } from './trust/schemes.js';
import { signatureRules } from './trust/signatures.js';
import { tlsRules } from './trust/tls.js';

const BY_CATEGORY = {
  discovery: [...reachRules, ...contentRules, ...servingRules, ...buildRules],
  card: [...schemaRules, ...versionRules, ...urlRules, ...skillRules, ...clientRules, ...changeRules, registryRule],
  endpoint: [
    ...transportRules,
    ...protocolRules,
    ...wireVersionRules,
    ...styleRules,
    ...habitRules,
    ...replyRules,
    ...answerRules,
    ...taskRules,
    ...streamingRules,
    ...capabilityRules,
    ...exampleRules,
    testRule,
    ...steadinessRules,
    requiredClientRule,
  ],
  browser: browserRules,
  trust: [
    ...authRules,
    ...enforcementRules,
    ...schemeRules,
    ...extendedCardRules,
    ...paymentRules,
    ...signatureRules,
    ...cardTextRules,
    leakRule,
    ...tlsRules,
  ],
  conformance: conformanceRules,
} satisfies Record<Category, Rule[]>;

export type RuleId = (typeof BY_CATEGORY)[Category][number]['id'];

/** Rules that would only report a symptom of another's finding, on the same interface or on none. */
const SYMPTOMS: Partial<Record<RuleId, RuleId[]>> = {
  'url-private': ['url-insecure', 'url-not-endpoint'],
  'url-insecure': ['card-insecure'],
  'signature-invalid': ['signature-unverified'],
  'payment-malformed': ['payment-undeclared'],
};

export function symptomsOf(id: string): RuleId[] {
  return SYMPTOMS[id as RuleId] ?? [];
}

export const CATEGORIES = Object.keys(BY_CATEGORY) as Category[];

export const RULES: CategorisedRule[] = CATEGORIES.flatMap((category) =>
  BY_CATEGORY[category].map((rule: Rule) => ({
    ...rule,
    category,
    verdict: rule.causes?.[0] && verdictOf(rule.causes[0]),
  })),
);

const BY_ID = new Map(RULES.map((rule) => [rule.id, rule]));

/** Nothing for an id that is not ours: a saved report may come from a version with more rules. */
export function findRule(id: string): CategorisedRule | undefined {
  return BY_ID.get(id);
}

/** Throws a usage error, with a suggestion, for an id that is none of ours. */
export function ruleById(id: string): CategorisedRule {
  const rule = BY_ID.get(id);
  if (rule) return rule;
  const near = nearest(id, BY_ID.keys()) ?? [...BY_ID.keys()].find((known) => known.includes(id.toLowerCase()));
  throw new UsageError(
    `There is no rule ${quote(id, 60)}. ${near ? `Did you mean ${near}?` : '"a2a-scan explain" lists them.'}`,
  );
}

/** It gets only the obstacles that no other rule has explained. */
export const LAST_RULE = ruleById('client-fails' satisfies RuleId);
