import { expect, it, vi } from 'vitest';
import { MAX_CACHED_PAGES, PageCache } from './pages';

function cacheOf(length) {
  const fetch = vi.fn(async (start, count) => {
    // Bytes from IPC can start anywhere in their buffer.
    const values = Uint32Array.from({ length: count + 1 }, (_, i) => start + i - 1);
    return { start, bytes: new Uint8Array(values.buffer, 4) };
  });
  return { fetch, cache: new PageCache({ length, type: { size: 4 } }, fetch) };
}

it('fetches each page of a range once, and nothing past the end', async () => {
  const { cache, fetch } = cacheOf(300);
  expect(cache.element(255)).toBeUndefined();
  await cache.load({ first: 250, count: 20 });
  await cache.load({ first: 0, count: 300 });
  expect(fetch.mock.calls).toEqual([
    [0, 256],
    [256, 44],
  ]);
  expect([255, 299].map((index) => cache.element(index).getUint32(0, true))).toEqual([255, 299]);
});

it('loads the last rows for a place that a shorter buffer lacks', async () => {
  const { cache } = cacheOf(260);
  await cache.load({ first: 1e6, count: 20 });
  expect(cache.has({ first: 240, count: 20 })).toBe(true);
});

it('forgets the oldest page, but never one in view', async () => {
  const { cache } = cacheOf(1e9);
  for (let page = 1; page <= MAX_CACHED_PAGES; page++)
    await cache.load({ first: page * 256, count: 1 });
  await cache.load({ first: 250, count: 20 });
  expect([0, 256, 512, 768].map((first) => cache.has({ first, count: 1 }))).toEqual([
    true,
    true,
    false,
    true,
  ]);
});
