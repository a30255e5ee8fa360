import type { Buffer, Queue } from '../../../native-bridge';
import { LOG, type Report } from '../layout';

export const firstEntry = (keys: number): number => LOG.head + LOG.tallyWords * keys;

export const logBytes = (keys: number): number =>
  4 * firstEntry(keys) + 8 * LOG.entryWords * (keys + LOG.mostReplaced);

export function readWords(queue: Queue, buffer: Buffer, count: number): Uint32Array {
  const words = new Uint32Array(count);
  queue.readBuffer(buffer, words, { blocking: true }).release();
  return words;
}

/** The report of the lowest work-item under each key, in the order of the launches and the keys. */
export function readReports(queue: Queue, log: Buffer, keys: number, entries: number): Report[] {
  const words = readWords(queue, log, firstEntry(keys) + 2 * LOG.entryWords * entries);
  const lowest = new Map<number, Report>();
  for (let at = firstEntry(keys); at < words.length; at += 2 * LOG.entryWords) {
    const [key, launch, item] = words.subarray(at) as unknown as [number, number, number];
    if (item >= (lowest.get(key)?.item ?? Infinity)) continue;
    const values = Array.from(new BigUint64Array(words.buffer, 4 * (at + 4), LOG.values), String);
    const count = words[LOG.head + LOG.tallyWords * key]!;
    lowest.set(key, { key, launch, item, values, count });
  }
  return [...lowest.values()].sort((a, b) => a.launch - b.launch || a.key - b.key);
}
