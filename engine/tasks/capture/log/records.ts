import { closeSync, openSync, readdirSync, readSync } from 'node:fs';
import { join } from 'node:path';

/** `RecordType` in capture.h, from 1. */
const TYPES = [
  ...['process', 'call', 'return', 'failure', 'times', 'object', 'gone', 'device', 'queue'],
  ...['program', 'header', 'build', 'buildLog', 'binary', 'kernel', 'multiple', 'arguments'],
  ...['data', 'extension', 'notReplaced', 'pause'],
] as const;
export type RecordType = (typeof TYPES)[number];

/** `Kind` in capture.h. */
export const KINDS = [
  ...['none', 'context', 'queue', 'memory', 'sampler', 'program', 'kernel', 'event', 'svm'],
  'device',
] as const;
export type Kind = (typeof KINDS)[number];

const CHUNK_BYTES = 2 ** 22;

/** Reads one record's fields, in the order in which the library put them. */
export class Fields {
  buffer = Buffer.alloc(0);
  at = 0;

  number(): number {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.buffer[this.at++] ?? 0;
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  numbers(count = this.number()): number[] {
    const all = [];
    for (let i = 0; i < count; i++) all.push(this.number());
    return all;
  }

  flag = (): boolean => this.number() !== 0;

  bytes(): Uint8Array {
    const length = this.number();
    return new Uint8Array(this.buffer.subarray(this.at, (this.at += length)));
  }

  text(): string {
    const length = this.number();
    return this.buffer.toString('utf8', this.at, (this.at += length));
  }
}

/** One for each process. A parent's comes before those of the children that it forked. */
export function logsIn(folder: string): { path: string; pid: number }[] {
  return readdirSync(folder)
    .flatMap((name) => {
      const [, id, pid] = /^(\d+)-(\d+)\.log$/.exec(name) ?? [];
      return id ? { id: Number(id), pid: Number(pid), path: join(folder, name) } : [];
    })
    .sort((a, b) => a.id - b.id);
}

/** Hands over each whole record of a log. log.c describes the format. */
export function readRecords(path: string, take: (type: RecordType, fields: Fields) => void): void {
  const fd = openSync(path, 'r');
  const fields = new Fields();
  try {
    for (let position = 0, wanted = CHUNK_BYTES; ;) {
      const chunk = (fields.buffer = Buffer.allocUnsafe(wanted));
      const filled = readSync(fd, chunk, 0, wanted, position);
      let [at, size] = [0, 0];
      for (; at + 4 <= filled && at + (size = chunk.readUInt32LE(at)) <= filled; at += size) {
        if (!size) return;
        fields.at = at + 5;
        take(TYPES[chunk[at + 4]! - 1]!, fields);
      }
      if (filled < wanted) return;
      [position, wanted] = [position + at, Math.max(CHUNK_BYTES, size)];
    }
  } finally {
    closeSync(fd);
  }
}
