import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { valueOf } from '../../shared/ipc/settings';
import { APPEARANCE } from '../../shared/ipc/window';
import { FIRST_RELEASE } from '../../testing/first-release';
import * as slices from './slices';

function sampleOf({ name, version }) {
  const folders = [`e2e/fixtures/settings-v${version}`, `${FIRST_RELEASE}/user-data/settings`];
  const path = folders.map((folder) => `${folder}/${name}.json`).find(existsSync);
  const stored = JSON.parse(readFileSync(path, 'utf8'));
  expect(stored.version, `the version of ${path}`).toBe(version);
  return stored;
}

test.each([...Object.values(slices), APPEARANCE])('$name of $version is read whole', (slice) => {
  const stored = sampleOf(slice);
  expect(valueOf(slice, stored)).toEqual(stored.value);
});

test('the one layout of version 1 becomes Writing', () => {
  const { value } = sampleOf({ name: 'layout', version: 1 });
  const stored = { version: 1, value: { ...value, left: 'history', maximized: 'left' } };
  const write = {
    front: { left: 'history', right: 'output' },
    moved: { history: 'left', output: 'right' },
    sidebar: 'files',
    panelsHidden: false,
    sideHidden: true,
  };
  expect(valueOf(slices.LAYOUT, stored)).toEqual({
    ...{ current: 'write', followsTasks: true, layouts: { write } },
    ...{ maximized: 'left', sizes: value.sizes },
  });
});

test('an earlier version is brought up to date, and a later one is left alone', () => {
  const slice = { name: 'a', version: 2, schema: z.number(), migrate: (old) => old.length };
  expect(valueOf(slice, { version: 1, value: 'abc' })).toBe(3);
  expect(valueOf(slice, { version: 1, value: null })).toBeUndefined();
  expect(valueOf(slice, { version: 3, value: 3 })).toBeUndefined();
});
