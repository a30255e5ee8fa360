import type { Address } from './api';

// Node 18.15 lacks the symbol. This is the one that compilers fall back on for `using`.
(Symbol as { dispose: symbol }).dispose ??= Symbol.for('Symbol.dispose');

export interface Releasable {
  release(): void;
}

/** Owns something native. Release it with `using`, a `Resources` or `release()`. */
export abstract class Handle implements Releasable, Disposable {
  private address: Address | undefined;

  protected constructor(
    address: Address,
    private readonly free: (address: Address) => void,
  ) {
    this.address = address;
  }

  /** The native handle. Throws once it is released. */
  get id(): Address {
    if (this.address === undefined) throw new Error(`This ${this.kind} was already released.`);
    return this.address;
  }

  get released(): boolean {
    return this.address === undefined;
  }

  /** What messages call it. Class names don't survive a bundler. */
  protected abstract get kind(): string;

  /** A second call does nothing. */
  release(): void {
    const { address } = this;
    this.address = undefined;
    if (address !== undefined) this.free(address);
  }

  [Symbol.dispose](): void {
    this.release();
  }
}

/** Releases all that it owns, the newest first. */
export class Resources implements Releasable, Disposable {
  private readonly owned: Releasable[] = [];

  own<T extends Releasable>(resource: T): T {
    this.owned.push(resource);
    return resource;
  }

  release(): void {
    for (let last = this.owned.pop(); last; last = this.owned.pop()) last.release();
  }

  [Symbol.dispose](): void {
    this.release();
  }
}
