import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { valueOf } from '../../shared/ipc/settings';
import { APPEARANCE } from '../../shared/ipc/window';
import * as slices from './slices';

test.each([...Object.values(slices), APPEARANCE])('$name of version 1 is read whole', (slice) => {
  const stored = JSON.parse(readFileSync(`e2e/fixtures/settings-v1/${slice.name}.json`, 'utf8'));
  expect(valueOf(slice, stored)).toEqual(stored.value);
});

test('an earlier version is brought up to date, and a later one is left alone', () => {
  const slice = { name: 'a', version: 2, schema: z.number(), migrate: (old) => old.length };
  expect(valueOf(slice, { version: 1, value: 'abc' })).toBe(3);
  expect(valueOf(slice, { version: 1, value: null })).toBeUndefined();
  expect(valueOf(slice, { version: 3, value: 3 })).toBeUndefined();
});
