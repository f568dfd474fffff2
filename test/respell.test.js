import { rollup } from 'rollup';
import { expect, test } from 'vitest';
import { respell } from '../scripts/respell.js';

const SOURCE = String.raw`
  const remote = JSON.parse('{"__proto__": {"isAdmin": true}, "b": 1}');
  const { b, ...rest } = { ...remote, c: '{ ...not code }' };
  const patterns = [/don[’']t/, /^[а-я]+$/i, /^😀$/u, /😀/, /\u2019/];
  const texts = ['don’t', 'ОШИБКА', '😀', '’', 'plain'];
  export default [b, Object.entries(rest), rest.isAdmin, patterns.map((one) => texts.filter((text) => one.test(text)))];
`;

const valueOf = async (code) => (await import(`data:text/javascript,${encodeURIComponent(code)}`)).default;

test('the build respells spreads and patterns without changing what they mean', async () => {
  const source = { name: 'source', resolveId: (id) => id, load: () => SOURCE };
  const bundle = await rollup({ input: 'source', treeshake: false, plugins: [source, respell] });
  const [{ code }] = (await bundle.generate({})).output;
  expect(code).toContain('{ ...null, ...remote');
  expect(code).toContain(String.raw`/don[\u2019']t/`);
  expect(await valueOf(code)).toEqual(await valueOf(SOURCE));
});
