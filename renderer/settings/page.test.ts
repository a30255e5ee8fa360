import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { useWorkbench } from '../../testing/workbench';
import { useBenchSettings } from '../bench/store';
import { useRunSettings } from '../tasks/settings';
import { contributions } from '../workbench/registry';

const app = useWorkbench('pocl');

async function openPage() {
  await app.command('settings.show');
  return app.view('settings');
}

const stored = (name) => JSON.parse(readFileSync(`${app.userData}/settings/${name}.json`, 'utf8'));

it('begins with defaults, which each setting takes back as it shows them', () => {
  for (const { title, usual, read, write, reset } of contributions('settings').flatMap(
    (group) => group.settings,
  )) {
    expect(read(), title).toBe(usual);
    write(usual);
    expect(read(), title).toBe(usual);
    reset();
  }
});

it("changes a feature's own store and file, marks the change, and resets it", async () => {
  const page = await openPage();
  await page.set('Acceptable noise', '0.7 %');
  await page.set('Cache', 'Cold');
  await page.press('Guard bands', 'checkbox');
  expect(useRunSettings.getState().guards).toBe(false);
  await expect
    .poll(() => stored('bench'))
    .toEqual({ version: 1, value: { cache: 'cold', maxNoise: expect.closeTo(0.007, 9) } });
  expect(await page.value('Acceptable noise')).toBe('0.7%');
  await page.press('Only changed', 'checkbox');
  expect(page.all('heading')).toEqual(['Run', 'Bench']);
  expect(page.text).toContain('Cache · changed from Warm');
  for (const title of ['Acceptable noise', 'Cache', 'Guard bands'])
    await page.press(`Reset ${title}`);
  expect([useBenchSettings.getState(), useRunSettings.getState().guards]).toEqual([{}, true]);
});

it('refuses a bad value, and changes nothing', async () => {
  const page = await openPage();
  await page.set('Search settings', 'timeout');
  for (const text of ['', '0', '-1', '1,5', '0x10', '5 min', '1e9']) {
    await page.set('Timeout', text);
    expect(page.all('alert')).toEqual([expect.stringContaining(`"${text}" is not`)]);
    expect(await page.value('Timeout')).toBe('60 s');
  }
});

it('searches settings, programs and shortcuts', async () => {
  const page = await openPage();
  await page.set('Search settings', 'dark');
  expect(page.all('heading')).toEqual(['Appearance']);
  await page.set('Search settings', 'CLWB_CLANG');
  await page.shows(/\/clang/);
  await page.set('Search settings', 'ctrl+enter');
  expect(page.all('group', 'Run')).toEqual(['Run Run menu Ctrl+Enter']);
  await page.set('Search settings', 'no such thing');
  await page.shows('Nothing matches');
  await app.command('settings.shortcuts');
  expect(page.all('heading')).toEqual(['Keyboard shortcuts']);
});
