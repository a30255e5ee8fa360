import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { BuildScheduler } from './scheduler';

const BUILD_MS = 1000;
const REPLACED = { status: 'failed', stopped: true, problems: [] };

let built: string[];
let signals: AbortSignal[];
let scheduler: BuildScheduler;

beforeEach(() => {
  vi.useFakeTimers();
  [built, signals] = [[], []];
  scheduler = new BuildScheduler(async ({ texts }, { signal }) => {
    const log = Object.values(texts).join();
    built.push(log);
    signals.push(signal);
    await new Promise((resolve) => setTimeout(resolve, BUILD_MS));
    return { status: 'ok', problems: [], build: { log } };
  });
});
afterEach(() => vi.useRealTimers());

const ask = (text: string, more = {}, context = {}) =>
  scheduler.schedule({ file: 'k.cl', texts: { 'k.cl': text }, ...more }, context);
const type = (text: string, context = {}) => ask(text, { typing: true }, context);
const pass = (ms: number) => vi.advanceTimersByTimeAsync(ms);

test('keystrokes cause one build, of the last text, 250 ms after the last of them', async () => {
  const onProgress = vi.fn();
  const first = type('a', { onProgress });
  await pass(249);
  const second = type('ab', { onProgress });
  expect(await first).toEqual(REPLACED);
  await pass(249);
  expect([built, onProgress.mock.calls]).toEqual([[], []]);
  await pass(1);
  expect([built, onProgress.mock.calls]).toEqual([['ab'], [['begun']]]);
  await pass(BUILD_MS);
  expect(await second).toMatchObject({ status: 'ok', build: { log: 'ab' } });
});

test('a request that is not typing builds at once, in place of one that waits', async () => {
  const typed = type('a');
  void ask('b');
  expect(built).toEqual(['b']);
  await pass(BUILD_MS);
  expect([await typed, built]).toEqual([REPLACED, ['b']]);
});

test('a build under way still answers while the typing goes on', async () => {
  const slow = ask('a');
  for (let ms = 0; ms < BUILD_MS; ms += 200) {
    void type(`a${ms}`);
    await pass(200);
  }
  expect(await slow).toMatchObject({ status: 'ok', build: { log: 'a' } });
  expect(built).toEqual(['a']);
});

test('a build under way is stopped when the next begins', async () => {
  const older = ask('a');
  const newer = type('b');
  await pass(250);
  expect(signals.map(({ aborted }) => aborted)).toEqual([true, false]);
  await pass(BUILD_MS);
  expect(await older).toEqual(REPLACED);
  expect(await newer).toMatchObject({ build: { log: 'b' } });
});

test('the caller can withdraw a request, waiting or under way', async () => {
  const caller = new AbortController();
  const answers = [ask('a', {}, caller), type('b', caller)];
  caller.abort();
  await pass(BUILD_MS);
  expect(await Promise.all(answers)).toEqual([REPLACED, REPLACED]);
  expect([built, signals[0].aborted]).toEqual([['a'], true]);
});

test('sources that were edited before their first build are built as saved first', async () => {
  const request = { texts: { 'k.cl': 'new', 'a.h': 'same' }, savedTexts: { 'k.cl': 'old' } };
  const answer = ask('', request);
  await pass(2 * BUILD_MS);
  expect(built).toEqual(['old,same', 'new,same']);
  expect(await answer).toMatchObject({
    saved: { build: { log: 'old,same' } },
    build: { log: 'new,same' },
  });
});

test('a request that is replaced during the saved build goes no further', async () => {
  void ask('new', { savedTexts: { 'k.cl': 'old' } });
  void ask('newer');
  await pass(3 * BUILD_MS);
  expect(built).toEqual(['old', 'newer']);
});
