import { expect, test } from 'vitest';
import { closedOrigin, hostileAgent, mixedList, render, textsOf, xmlElements } from './support.js';

test.each([
  ['D · callable', async () => [(await hostileAgent()).origin]],
  ['unreachable', async () => [await closedOrigin()]],
  ['1 of 3 targets passed', async () => (await mixedList()).origins],
  ['1 of 3 targets passed', async () => (await mixedList()).args],
])('an SVG image says "%s"', async (message, args) => {
  const elements = xmlElements((await render('badge', await args())).output);
  expect(elements[0]).toMatchObject({ name: 'svg', attributes: { xmlns: 'http://www.w3.org/2000/svg' } });
  expect(new Set(textsOf(elements, 'text'))).toEqual(new Set(['A2A', message]));
});
