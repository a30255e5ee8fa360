import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { valueOf } from '../../shared/ipc/settings';
import { APPEARANCE } from '../../shared/ipc/window';
import * as slices from './slices';

const sampleOf = ({ name, version }) =>
  JSON.parse(readFileSync(`e2e/fixtures/settings-v${version}/${name}.json`, 'utf8'));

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
