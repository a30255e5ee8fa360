import { readFileSync } from 'node:fs';
import { expect, test } from './app';

// Neither slip breaks anything else: each only makes every start slower.

test("the page's script is ASCII, which Chromium reads faster", () => {
  // esbuild escapes strings, but leaves regular expressions as they are. Write \u2026 in those.
  const script = readFileSync('dist/renderer/main.js', 'utf8');
  expect(script.match(/[^\0-\x7f].{0,40}/g)).toBeNull();
});

test('the script that opens the window holds none of the engine', () => {
  const sources = readFileSync('dist/main.cjs', 'utf8').match(/^\/\/ \w+\/\S+$/gm)!;
  expect(sources).toContain('// electron/window.ts');
  expect(sources.filter((source) => source.startsWith('// engine/'))).toEqual([]);
});
