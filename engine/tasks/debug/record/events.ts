import { EVENT, type Site } from '../symbols';

/** What a work-group did, in the order in which the device numbered it. */
export class Events {
  readonly count: number;
  private readonly raw: Uint8Array;
  /** The events' numbers, sorted by work-item, and where each work-item's begin. */
  private readonly sorted: Uint32Array;
  private readonly starts: Uint32Array;

  constructor(
    private readonly words: Uint32Array,
    private readonly sites: readonly Site[],
    items: number,
  ) {
    this.count = words.length / EVENT.words;
    this.raw = new Uint8Array(words.buffer, words.byteOffset, words.byteLength);
    const starts = (this.starts = new Uint32Array(items + 1));
    for (let event = 0; event < this.count; event++) starts[this.item(event) + 1]!++;
    for (let item = 0; item < items; item++) starts[item + 1]! += starts[item]!;
    const next = starts.slice();
    this.sorted = new Uint32Array(this.count);
    for (let event = 0; event < this.count; event++) this.sorted[next[this.item(event)]!++] = event;
  }

  of(item: number): Uint32Array {
    return this.sorted.subarray(this.starts[item], this.starts[item + 1]);
  }

  site(event: number): Site {
    return this.sites[this.words[EVENT.words * event]! & (EVENT.sites - 1)]!;
  }

  item(event: number): number {
    return this.words[EVENT.words * event + 1]! & (2 ** EVENT.idShift - 1);
  }

  id(event: number): number {
    return this.words[EVENT.words * event + 1]! >>> EVENT.idShift;
  }

  offset(event: number): number {
    const at = EVENT.words * event + 2;
    return (this.words[at + 1]! | 0) * 2 ** 32 + this.words[at]!;
  }

  /** The offset's words, read as an address. */
  address(event: number): bigint {
    const at = EVENT.words * event + 2;
    return (BigInt(this.words[at + 1]!) << 32n) | BigInt(this.words[at]!);
  }

  /** How many bytes a write carries, or how many another event is about. */
  size(event: number): number {
    const at = EVENT.words * event;
    return (this.words[at]! >>> EVENT.bytesShift) & 15 || this.words[at + 4]!;
  }

  byte(event: number, index: number): number {
    return this.raw[4 * (EVENT.words * event + 4) + index]!;
  }
}
