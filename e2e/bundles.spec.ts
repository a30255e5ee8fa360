import { readFileSync } from 'node:fs';
import { expect, test } from './app';

// None of these slips breaks anything else: each only slows the window down.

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

test('no style has Chromium search below every element', () => {
  // A selector is matched from the right. Write `.a > label:has(b)`, not `.a > :has(b)`.
  const styles = readFileSync('dist/renderer/main.css', 'utf8');
  expect(styles.match(/[^{},]*[ >+~{}]:(not\(:)?has\([^{]*/g)).toBeNull();
});
