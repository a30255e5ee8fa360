const BEAT_MS = 1000;

/** The seconds of silence after which each end gives up on the other. */
export const SILENCE_LIMITS = { login: 20, queue: 60, client: 8, relay: 20 } as const;

/**
 * Notices a link that has died without closing. It counts beats and not time, so that a pause of
 * this process, such as a laptop's sleep, is not held against the other end.
 */
export class Heartbeat {
  private left: number;
  private readonly timer: NodeJS.Timeout;

  constructor(seconds: number, beat: () => void, giveUp: () => void) {
    this.left = seconds;
    this.timer = setInterval(() => (this.left-- > 0 ? beat() : giveUp()), BEAT_MS).unref();
  }

  /** The other end has been heard. */
  renew(seconds: number): void {
    this.left = seconds;
  }

  stop(): void {
    clearInterval(this.timer);
  }
}
