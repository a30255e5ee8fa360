import { Socket } from 'node:net';
import { Writable } from 'node:stream';
import { packetsOf } from '../packets';

const BACKLOG_BYTES = 2 ** 20;

/**
 * The relay's standard output. `process.stdout` would block on a dead link, and the relay could
 * then never give up on it.
 */
export class RelayOutput {
  full = false;
  private readonly packets: Writable;

  constructor(
    onBroken: () => void,
    private readonly onFull: (full: boolean) => void,
  ) {
    const pipe = new Socket({ fd: 1, readable: false }).on('error', onBroken);
    // One at a time, since the socket would join those that wait into a write that can be split.
    this.packets = new Writable({
      highWaterMark: BACKLOG_BYTES,
      write: (packet, _, done) => void pipe.write(packet, done),
    });
    this.packets.on('error', onBroken).on('drain', () => this.onFull((this.full = false)));
  }

  write(bytes: Buffer): void {
    for (const packet of packetsOf(bytes)) {
      if (!this.packets.write(packet) && !this.full) this.onFull((this.full = true));
    }
  }
}
