import { describe, expect, test } from 'vitest';
import { CATALOG, startFixture } from '../../fixtures/catalog/index.js';
import { RULES } from '../../src/rules/catalog.js';
import { findingsOf, forThisTest, scan } from '../support/index.js';

const passedSomewhere = new Set();

describe.each(Object.entries(CATALOG))('%s', (_topic, fixtures) => {
  test.each(fixtures.map((fixture) => [fixture.name, fixture]))('%s', async (_name, fixture) => {
    const { target, options } = await forThisTest(startFixture(fixture));
    const report = await scan(target, options);
    for (const rule of report.checks.passed) passedSomewhere.add(rule);

    const { verdict, findings, says = /^/, grade = report.grade, passed = report.passed } = fixture;
    const text = report.findings.flatMap(({ message, detail = '', fix }) => [message, detail, fix]).join(' ');
    expect({ verdict: report.verdict, findings: findingsOf(report) }, text).toEqual({
      verdict,
      findings: findings.toSorted(),
    });
    expect(text).toMatch(says);
    expect(text).not.toMatch(/undefined|\[object/);
    expect(report).toMatchObject({ grade, passed });
  });
});

test('every rule is raised by one fixture and passed by another', () => {
  const raised = new Set(
    Object.values(CATALOG)
      .flat()
      .flatMap(({ findings }) => findings.map((finding) => finding.split(':')[0])),
  );
  const ids = RULES.map(({ id }) => id);
  expect(ids.filter((id) => !raised.has(id))).toEqual([]);
  expect(ids.filter((id) => !passedSomewhere.has(id))).toEqual([]);
});
