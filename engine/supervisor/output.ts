import { formatBytes } from '../../shared/format';
import { LIMITS } from '../../shared/limits';
import { type Problem, problem } from '../../shared/problem';
import type { OutputStream } from '../protocol/messages';

/** What a worker wrote to its standard streams: kernel `printf`, and the driver's own remarks. */
export class Output {
  private readonly chunks: Record<OutputStream, Uint8Array[]> = { stdout: [], stderr: [] };
  private readonly written = { stdout: 0, stderr: 0 };

  add(stream: OutputStream, bytes: Uint8Array): void {
    const room = LIMITS.printfBytes - this.written[stream];
    if (room > 0) this.chunks[stream].push(bytes.subarray(0, room));
    this.written[stream] += bytes.length;
  }

  text(stream: OutputStream): string {
    return Buffer.concat(this.chunks[stream]).toString();
  }

  get problems(): Problem[] {
    if (this.written.stdout <= LIMITS.printfBytes) return [];
    const message =
      `The kernels printed ${formatBytes(this.written.stdout)}. ` +
      `Only the first ${formatBytes(LIMITS.printfBytes)} are kept.`;
    const hints = ['Print from a few work-items only, such as those with get_global_id(0) < 8.'];
    return [problem('launch', message, { severity: 'warning', hints })];
  }
}
