/**
 * A frame is two 32-bit lengths, a JSON text, and the bytes of the typed arrays that the text
 * refers to. V8's own serialiser would tie both ends to one version of Node.
 */
const HEADER_BYTES = 8;

/** Marks what JSON can't hold. No name in a job can contain it. */
const TAG = '\0';

const ARRAYS = { Uint8Array, Int32Array, Uint32Array, Float32Array, Float64Array };
type Tagged = ['bigint' | 'number', string] | [keyof typeof ARRAYS, number, number];

export function encodeFrame(message: unknown): Buffer {
  const payload: Uint8Array[] = [];
  let payloadBytes = 0;
  const json = JSON.stringify(message, function (this: Record<string, unknown>, key, value) {
    // A Buffer has been through its own toJSON by now.
    const raw = this[key];
    if (ArrayBuffer.isView(raw)) {
      const type = Object.entries(ARRAYS).find(([, type]) => raw instanceof type)?.[0];
      if (!type) throw new TypeError(`A frame can't hold a ${raw.constructor.name}.`);
      payload.push(new Uint8Array(raw.buffer, raw.byteOffset, raw.byteLength));
      return { [TAG]: [type, payloadBytes, (payloadBytes += raw.byteLength)] };
    }
    if (typeof raw === 'bigint') return { [TAG]: ['bigint', String(raw)] };
    if (Object.is(raw, -0)) return { [TAG]: ['number', '-0'] };
    if (typeof raw === 'number' && !Number.isFinite(raw)) return { [TAG]: ['number', String(raw)] };
    return value;
  });
  const text = Buffer.from(json);
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32LE(text.length, 0);
  header.writeUInt32LE(payloadBytes, 4);
  return Buffer.concat([header, text, ...payload]);
}

function decodeFrame(frame: Buffer): unknown {
  const payloadStart = HEADER_BYTES + frame.readUInt32LE(0);
  return JSON.parse(frame.toString('utf8', HEADER_BYTES, payloadStart), (_, value) => {
    const tagged: Tagged | undefined = value?.[TAG];
    if (!tagged) return value;
    if (tagged.length === 2) return tagged[0] === 'bigint' ? BigInt(tagged[1]) : Number(tagged[1]);
    const [type, start, end] = tagged;
    // The copy aligns the array.
    const { buffer } = new Uint8Array(frame.subarray(payloadStart + start, payloadStart + end));
    return new ARRAYS[type](buffer);
  });
}

/** Turns a byte stream, cut anywhere, back into messages. */
export class FrameReader<Message> {
  private chunks: Buffer[] = [];
  private buffered = 0;
  private needed = HEADER_BYTES;

  /** Keeps `chunk`, so the caller must not write to it again. */
  push(chunk: Buffer): Message[] {
    this.chunks.push(chunk);
    this.buffered += chunk.length;
    if (this.buffered < this.needed) return [];

    const messages: Message[] = [];
    let bytes = Buffer.concat(this.chunks);
    for (;;) {
      this.needed = HEADER_BYTES;
      if (bytes.length >= HEADER_BYTES)
        this.needed += bytes.readUInt32LE(0) + bytes.readUInt32LE(4);
      if (bytes.length < this.needed) break;
      messages.push(decodeFrame(bytes.subarray(0, this.needed)) as Message);
      bytes = bytes.subarray(this.needed);
    }
    this.chunks = [bytes];
    this.buffered = bytes.length;
    return messages;
  }
}
