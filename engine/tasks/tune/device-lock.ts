type Mode = 'shared' | 'exclusive';

/** Gives the device either to any number of workers that prepare, or to one that is timing. */
export class DeviceLock {
  private holders = 0;
  private mode: Mode = 'shared';
  private readonly waiting: Record<Mode, (() => void)[]> = { shared: [], exclusive: [] };

  async take<T>(mode: Mode, work: () => Promise<T>): Promise<T> {
    // Sharers may pass those who wait to be alone. Each ends up waiting too, so none starves.
    if (!this.holders || (mode === 'shared' && this.mode === 'shared')) {
      this.holders++;
      this.mode = mode;
    } else {
      await new Promise<void>((admit) => this.waiting[mode].push(admit));
    }
    try {
      return await work();
    } finally {
      if (!--this.holders) this.admitNext();
    }
  }

  private admitNext(): void {
    const { shared, exclusive } = this.waiting;
    this.mode = exclusive.length ? 'exclusive' : 'shared';
    const admitted = exclusive.length ? exclusive.splice(0, 1) : shared.splice(0);
    this.holders = admitted.length;
    for (const admit of admitted) admit();
  }
}
