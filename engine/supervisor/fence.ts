import { FENCE } from '../protocol/messages';

/** Takes the fences out of an output stream, and counts them. */
export class FenceFilter {
  fences = 0;
  /** The end of the last chunk, where it may be the start of a fence. */
  private held: Buffer = Buffer.alloc(0);

  /** The output in `chunk`. */
  push(chunk: Buffer): Buffer {
    let rest = Buffer.concat([this.held, chunk]);
    const output: Buffer[] = [];
    for (let at = rest.indexOf(FENCE); at >= 0; at = rest.indexOf(FENCE)) {
      output.push(rest.subarray(0, at));
      rest = rest.subarray(at + FENCE.length);
      this.fences++;
    }
    let cut = Math.max(0, rest.length - FENCE.length + 1);
    while (!rest.subarray(cut).equals(FENCE.subarray(0, rest.length - cut))) cut++;
    this.held = rest.subarray(cut);
    return Buffer.concat([...output, rest.subarray(0, cut)]);
  }
}
