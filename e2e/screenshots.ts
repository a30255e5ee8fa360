// npm run screenshots. It rewrites the images that the manual shows. Every view, in both themes and
// two sizes, also goes to .cache/screenshots/, to be looked over.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from './app';
import { resize, settle, TOUR, tourOptions } from './tour';

const SIZES = [
  [1920, 1080],
  [1280, 720],
] as const;
const MANUAL_SIZE = [1440, 900] as const;

const pages = readdirSync('docs').filter((file) => file.endsWith('.md'));
const manual = ['README.md', ...pages.map((file) => `docs/${file}`)].map((f) => readFileSync(f));
const shown = [...manual.join().matchAll(/images\/([\w-]+)\.png/g)].map(([, name]) => name);

test('take the screenshots', async ({ launch }) => {
  expect(TOUR.map(([name]) => name)).toEqual(expect.arrayContaining(shown));
  const app = await launch(tourOptions());
  const take = async (path: string, colorScheme: 'light' | 'dark') => {
    await app.page.emulateMedia({ colorScheme });
    await settle(app);
    await app.page.screenshot({ path });
  };
  await resize(app, 1280, 720);
  for (const [name, reach] of TOUR) {
    await test.step(name, () => reach(app));
    if (shown.includes(name)) {
      await resize(app, ...MANUAL_SIZE);
      await take(`docs/images/${name}.png`, 'dark');
    }
    for (const [width, height] of SIZES) {
      await resize(app, width, height);
      for (const theme of ['light', 'dark'] as const) {
        await take(`.cache/screenshots/${name}-${theme}-${height}.png`, theme);
      }
    }
  }
});
