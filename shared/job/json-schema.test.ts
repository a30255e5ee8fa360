import fs from 'node:fs';
import { expect, test } from 'vitest';
import { printJsonSchema } from './json-schema';

const published = fs.readFileSync(new URL('../../schema/job.schema.json', import.meta.url), 'utf8');

test('the published schema is current; "npm run schema" makes it so', () => {
  expect(JSON.parse(published)).toEqual(JSON.parse(printJsonSchema()));
});

test('every key has a description to show on hover', () => {
  const bare = [];
  JSON.parse(published, (key, value) => {
    if (key !== 'properties') return value;
    bare.push(...Object.keys(value).filter((name) => !value[name].description));
    return value;
  });
  expect(bare).toEqual([]);
});
