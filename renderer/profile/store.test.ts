import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { useWorkbench } from '../../testing/workbench';

const example = (name: string) => readFileSync(`examples/${name}`, 'utf8');
const [NAIVE, PADDED] = ['naive-transpose/naive-transpose.cl', 'transpose/transpose.cl'].map(
  example,
);
const HOSTILE = '// </td><script>alert("&")</script>';
const TILED = PADDED.replace('TILE + 1];', `TILE]; ${HOSTILE}`);

const app = useWorkbench('pocl');
beforeAll(() =>
  app.open(
    {
      'naive-transpose.cl': NAIVE,
      'a&b.clwb.json': example('naive-transpose/naive-transpose.clwb.json'),
    },
    'a&b.clwb.json',
    'naive-transpose.cl',
  ),
);

const page = () => app.view('profile');
const findings = () =>
  [...page().element.querySelectorAll('[aria-label=Findings] > li')].map((li) => li.textContent);

test('the findings lead from the naive transpose to the tiled one, and on to the padded', async () => {
  expect(page().text).toContain('Not profiled yet');
  await page().set('Model', 'nvidia');
  await app.idle();
  expect(findings()[0]).toMatch(
    /^Access pattern at naive-transpose.cl:5.*16 sectors.*__local tile\[16\]\[16\]/,
  );
  expect(app.status()).toBe('transpose: probably access pattern');

  app.type(TILED);
  await expect.poll(() => page().text).toContain('The job has changed since.');
  await app.command('profile.start');
  expect(findings().join()).toMatch(
    /Bank conflicts at naive-transpose.cl:10.*8-way.*tile\[16\]\[17\]/,
  );
  expect(findings().join()).not.toContain('Access pattern');

  app.type(PADDED);
  await app.command('profile.start');
  expect(findings().join()).not.toMatch(/Access pattern|Bank conflicts/);
}, 120_000);

test('two profiles stand side by side, and their page keeps the source as text', async () => {
  const both = app.view('profiles');
  expect(both.all('table', 'Differences')[0]).toMatch(/Bank conflicts\s*7,168\s*2,048/);
  app.chooseInDialogs({ save: 'both.html' });
  await both.press('Save as a page');
  await expect.poll(() => app.read('both.html')).toContain('</html>');
  const saved = new DOMParser().parseFromString(app.read('both.html'), 'text/html');
  expect(saved.querySelectorAll('article')).toHaveLength(2);
  expect(saved.querySelector('script, [src], link')).toBeNull();
  expect(saved.querySelector('article').textContent).toContain(HOSTILE);
  expect(saved.querySelector('h1').textContent).toBe('Profile 2: a&b.clwb.json');
  for (const link of saved.querySelectorAll('a'))
    expect(saved.querySelector(link.getAttribute('href'))).not.toBeNull();
});
