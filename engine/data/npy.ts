import { formatBytes, formatShape, plural } from '../../shared/format';
import { fail } from '../../shared/problem';
import { volumeOf } from '../../shared/sizes';
import { bufferOf, toLittleEndian } from './byte-order';
import type { Codec, Contents } from './codec';
import type { Bytes } from './files';
import { parseNpyHeader, printNpyHeader, type NpyHeader } from './npy-header';
import { readRecords, summarize, type Records } from './records';
import { PagedBuffer } from './paged-buffer';
import { sampleRecords } from './records-sample';

const MAGIC = '\x93NUMPY';
const MAX_HEADER_BYTES = 2 ** 20;
const ALIGNMENT = 64;

function readHeader(file: Bytes): NpyHeader & { start: number } {
  const lead = file.bytes(0, 12);
  if (lead.length < 12 || lead.toString('latin1', 0, 6) !== MAGIC) {
    fail('input', `${file.name} is not a .npy file: it does not begin as one.`);
  }
  const version = lead[6]!;
  if (version < 1 || version > 3) {
    fail('input', `${file.name} has .npy version ${version}. Versions 1 to 3 can be read.`);
  }
  const [at, length] = version === 1 ? [10, lead.readUInt16LE(8)] : [12, lead.readUInt32LE(8)];
  if (length > MAX_HEADER_BYTES) {
    fail('input', `${file.name} has a header of over ${formatBytes(MAX_HEADER_BYTES)}.`);
  }
  const text = file.bytes(at, length).toString(version === 3 ? 'utf8' : 'latin1');
  const header = parseNpyHeader(file.name, text);
  const [needed, found] = [volumeOf(header.shape) * header.size, file.size - at - length];
  if (found !== needed) {
    const cause = found < needed ? 'It was cut short.' : 'Were several arrays saved into it?';
    fail(
      'input',
      `${file.name} declares ${formatShape(header.shape) || 1} items, which take ` +
        `${plural(needed, 'byte')}, but has ${plural(Math.max(0, found), 'byte')} of data. ${cause}`,
    );
  }
  return { ...header, start: at + length };
}

/** A row's items lie all over a Fortran-ordered file, so the whole file is read first. */
function rowMajor({ shape, size }: NpyHeader, read: Records['read']): Records['read'] {
  const length = volumeOf(shape);
  const strides = shape.map((_, axis) => volumeOf(shape.slice(0, axis)));
  const [columns, stride] = [shape.at(-1)!, strides.at(-1)!];
  const positionOf = (index: number) =>
    shape.reduceRight((position, extent, axis) => {
      const along = index % extent;
      index = (index - along) / extent;
      return position + along * strides[axis]!;
    }, 0);
  let items: PagedBuffer | undefined;

  return (target, first) => {
    if (!items) {
      items = new PagedBuffer(size, length);
      for (let i = 0; i < length; i += items.perPage) read(items.pageOf(i), i);
    }
    for (let index = first, to = 0, position = 0; to < target.byteLength; index++, to += size) {
      position = to && index % columns ? position + stride : positionOf(index);
      const [page, from] = [items.pageOf(position), items.offsetOf(position)];
      let i = 0;
      for (; i + 4 <= size; i += 4) target.setInt32(to + i, page.getInt32(from + i, true), true);
      for (; i < size; i++) target.setUint8(to + i, page.getUint8(from + i));
    }
  };
}

export function openNpy(file: Bytes): Records {
  const header = readHeader(file);
  const read: Records['read'] = (target, first) =>
    toLittleEndian(file.read(target, header.start + first * header.size), header);
  const transposed = header.fortranOrder && header.shape.length > 1;
  return {
    ...header,
    file: file.name,
    read: transposed ? rowMajor(header, read) : read,
    scattered: transposed,
  };
}

function preamble(header: string): Buffer {
  const text = Buffer.from(header);
  const version = text.length > header.length ? 3 : text.length > 0xffff - ALIGNMENT ? 2 : 1;
  const at = version === 1 ? 10 : 12;
  const bytes = Buffer.alloc(Math.ceil((at + text.length + 1) / ALIGNMENT) * ALIGNMENT, ' ');
  bytes.write(MAGIC + String.fromCharCode(version, 0), 'latin1');
  bytes.writeUIntLE(bytes.length - at, 8, at - 8);
  bytes.set(text, at);
  bytes.write('\n', bytes.length - 1);
  return bytes;
}

/** Closes the gaps between 3-vectors, in place. */
function withoutPadding(view: DataView, size: number): Buffer {
  const bytes = bufferOf(view);
  let to = 0;
  for (let from = 0; from < bytes.length; from += size) {
    for (let i = 0; i < size * 0.75; i++) bytes[to++] = bytes[from + i]!;
  }
  return bytes.subarray(0, to);
}

export function writeNpy(
  { type, shape, chunks }: Contents,
  write: (data: ArrayBufferView) => void,
): void {
  write(preamble(printNpyHeader(type, shape)));
  const padded = type.kind === 'vector' && type.width === 3;
  for (const { view } of chunks()) write(padded ? withoutPadding(view, type.size) : view);
}

export const npy: Codec = {
  describe: (file) => summarize(openNpy(file)),
  sample: (file, reading, type) => sampleRecords(openNpy(file), reading, type),
  read: (file, buffer, reading) => readRecords(openNpy(file), buffer, reading),
  write: writeNpy,
};
