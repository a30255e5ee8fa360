import { formatBytes } from '../shared/format';
import { fail } from '../shared/problem';
import type { Address } from './api';
import { Handle } from './handle';
import { memcpy, pages } from './libc';
import { afterLoans, collectLoans } from './loans';

/**
 * Memory outside the JavaScript heap. It is reached by copying, because a view of such memory is
 * a fatal error in Electron.
 */
export class HostMemory extends Handle {
  constructor(
    address: Address,
    readonly byteLength: number,
    free: () => void = () => {},
    /** What this is a part of. */
    private readonly whole?: HostMemory,
  ) {
    super(address, () => afterLoans(this, free));
  }

  override get id(): Address {
    // Reading the whole's throws if that is gone.
    void this.whole?.id;
    return super.id;
  }

  /** What must stay alive while the driver uses this. */
  get owner(): HostMemory {
    return this.whole?.owner ?? this;
  }

  /** Zeroed and page-aligned. It comes from the system, whose limit is far above Electron's 2 GiB. */
  static allocate(byteLength: number): HostMemory {
    collectLoans();
    const address =
      pages.map(byteLength) ?? fail('launch', `The host has no ${formatBytes(byteLength)} free.`);
    return new HostMemory(address, byteLength, () => pages.unmap(address, byteLength));
  }

  protected get kind(): string {
    return 'host memory';
  }

  /** Fills `target` from `offset` on, and returns it. */
  read<T extends ArrayBufferView>(target: T, offset = 0): T {
    memcpy(target, this.addressOf(offset, target.byteLength), target.byteLength);
    return target;
  }

  write(source: ArrayBufferView, offset = 0): void {
    memcpy(this.addressOf(offset, source.byteLength), source, source.byteLength);
  }

  /** A part of this memory, good for as long as the whole is. */
  slice(offset: number, byteLength: number): HostMemory {
    return new HostMemory(this.addressOf(offset, byteLength), byteLength, undefined, this);
  }

  private addressOf(offset: number, byteLength: number): Address {
    requireRange(this, offset, byteLength);
    return this.id + BigInt(offset);
  }
}

/** The host's side of a transfer. */
export type HostData = ArrayBufferView | HostMemory;

export const pointerTo = (data: HostData): Address | ArrayBufferView =>
  data instanceof HostMemory ? data.id : data;

export const ownerOf = (data: HostData): object => (data instanceof HostMemory ? data.owner : data);

/** A driver is given only a pointer, and would read or write past the end. */
export function requireBytes(data: HostData | undefined, needed: number, what: string): void {
  if (data && data.byteLength < needed) {
    throw new RangeError(`${what} needs ${needed} bytes, but the data has ${data.byteLength}.`);
  }
}

export function requireRange(whole: { byteLength: number }, offset: number, bytes: number): void {
  if (offset < 0 || bytes < 0 || offset + bytes > whole.byteLength) {
    throw new RangeError(
      `${bytes} bytes at offset ${offset} don't fit in ${whole.byteLength} bytes.`,
    );
  }
}
