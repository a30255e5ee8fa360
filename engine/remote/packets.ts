/**
 * The relay shares its standard output with whatever the shell's start-up files print, even later
 * from the background. So it writes marked packets, each small enough for a pipe to keep whole,
 * and all that stands between them is dropped.
 */
const MARK = Buffer.from('\0\xffclwb\xfe\x01', 'latin1');
const HEADER_BYTES = MARK.length + 2;
const PIPE_BUF = 4096;
const PAYLOAD_BYTES = PIPE_BUF - HEADER_BYTES;

export function* packetsOf(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start < bytes.length; start += PAYLOAD_BYTES) {
    const payload = bytes.subarray(start, start + PAYLOAD_BYTES);
    yield Buffer.concat([MARK, Buffer.of(payload.length & 0xff, payload.length >> 8), payload]);
  }
}

export class PacketReader {
  private held: Buffer = Buffer.alloc(0);

  /** The payloads that `chunk` completes, joined. */
  push(chunk: Buffer): Buffer {
    let rest = Buffer.concat([this.held, chunk]);
    const payloads: Buffer[] = [];
    for (;;) {
      const at = rest.indexOf(MARK);
      // With no mark, the last bytes may be the start of one.
      rest = rest.subarray(at < 0 ? 1 - MARK.length : at);
      if (rest.length < HEADER_BYTES) break;
      const end = HEADER_BYTES + rest.readUInt16LE(MARK.length);
      if (rest.length < end) break;
      payloads.push(rest.subarray(HEADER_BYTES, end));
      rest = rest.subarray(end);
    }
    this.held = rest;
    return Buffer.concat(payloads);
  }
}
