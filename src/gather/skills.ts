import pMap from 'p-map';
import type { Card, Skill } from '../card/card.js';
import { requiresAuth } from '../card/security.js';
import { LIMITS } from '../limits.js';
import { sendAndFollow, sendOnce } from './attempt.js';
import type { Caller } from './caller.js';
import { exampleContent } from './content.js';
import type { SkillTrial } from './evidence.js';

const SKILLS_AT_ONCE = 3;

export function trySkills(card: Card, caller: Caller): Promise<SkillTrial[]> {
  const chosen = new Set(card.skills.filter((skill) => skill.example).slice(0, LIMITS.skillsCalled));

  async function trySkill(skill: Skill): Promise<SkillTrial> {
    if (!skill.example) return { skill, skipped: 'it has no example' };
    if (!chosen.has(skill)) return { skill, skipped: `only ${LIMITS.skillsCalled} skills are tried` };
    if (caller.client.remainingMs === 0) return { skill, skipped: 'the deadline had passed' };

    const operation = { name: 'send', content: exampleContent(card, skill, skill.example) } as const;
    const attempt = await sendAndFollow(caller, operation, 'skill example');
    const isGuardedAlone = requiresAuth(skill.requirements) && !requiresAuth(card.security.requirements);
    if (!isGuardedAlone || attempt.first.exchange.credentials !== 'sent') return { skill, attempt };
    return {
      skill,
      attempt,
      anonymous: await sendOnce(caller.anonymous, operation, { purpose: 'anonymous skill example' }),
    };
  }

  return pMap(card.skills, trySkill, { concurrency: SKILLS_AT_ONCE });
}
