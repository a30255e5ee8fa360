export type CodeFormat = 'text' | 'bitcode' | 'spirv' | 'elf';

/** Code in one standard format, out of a driver's binary. */
export interface Code {
  readonly title: string;
  readonly kernel?: string;
  readonly format: CodeFormat;
  readonly bytes: Buffer;
}

interface Container {
  readonly extension: string;
  /** Gives nothing for a binary of another kind. */
  readonly open: (binary: Buffer) => Code[] | undefined;
}

const MAGIC = { bitcode: 'BC\xC0\xDE', spirv: '\x03\x02\x23\x07', elf: '\x7FELF' };
const TITLES = { bitcode: 'LLVM IR', spirv: 'SPIR-V', elf: 'Machine code' };

const startsWith = (bytes: Buffer, text: string) =>
  bytes.toString('latin1', 0, text.length) === text;

/** The code that `bytes` is, by its first four. */
function recognize(bytes: Buffer, kernel?: string): Code[] {
  const format = (['bitcode', 'spirv', 'elf'] as const).find((f) => startsWith(bytes, MAGIC[f]));
  return format ? [{ title: TITLES[format], kernel, format, bytes }] : [];
}

/** PoCL packs files from its cache, each as its path, its length and its bytes. */
function poclFiles(binary: Buffer): Code[] {
  const paths = binary
    .toString('latin1')
    .matchAll(/\/(?:program\.bc|(\w+)\.so)(?=[^]{4}(?:BC|\x7FELF))/g);
  const files = [...paths].flatMap(({ 0: path, 1: kernel, index }) => {
    const start = index + path.length + 4;
    return recognize(binary.subarray(start, start + binary.readUInt32LE(start - 4)), kernel);
  });
  // A kernel that has run is there once more for each local size.
  return [...new Map(files.map((file) => [file.kernel, file])).values()];
}

/** Intel's CPU driver keeps its IR and its object file as sections of a 64-bit ELF file. */
function elfSections(binary: Buffer): Code[] {
  const numberAt = (offset: number) => Number(binary.readBigUInt64LE(offset));
  return Array.from({ length: binary.readUInt16LE(0x3c) }).flatMap((_, i) => {
    const header = numberAt(0x28) + i * binary.readUInt16LE(0x3a);
    const start = numberAt(header + 0x18);
    return recognize(binary.subarray(start, start + numberAt(header + 0x20)));
  });
}

const bare = (format: keyof typeof MAGIC) => (binary: Buffer) =>
  startsWith(binary, MAGIC[format]) ? recognize(binary) : undefined;

const CONTAINERS: Container[] = [
  {
    extension: 'ptx',
    open: (bytes) =>
      /^\.version \d/m.test(bytes.toString('latin1', 0, 2000))
        ? [{ title: 'PTX', format: 'text', bytes }]
        : undefined,
  },
  { extension: 'poclbin', open: (b) => (startsWith(b, 'poclbin') ? poclFiles(b) : undefined) },
  {
    extension: 'elf',
    open: (b) => (startsWith(b, MAGIC.elf) && b.includes('.ocl.obj') ? elfSections(b) : undefined),
  },
  { extension: 'elf', open: bare('elf') },
  { extension: 'bc', open: bare('bitcode') },
  { extension: 'spv', open: bare('spirv') },
];

/** The code in a driver's binary, that nearest to the hardware first. */
export function unpack(bytes: Uint8Array): { extension: string; code: Code[] } {
  const binary = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  for (const { extension, open } of CONTAINERS) {
    const code = open(binary)?.sort((a, b) => +(b.format === 'elf') - +(a.format === 'elf'));
    if (code) return { extension, code };
  }
  // rusticl puts a header of its own before SPIR-V.
  const start = binary.indexOf(MAGIC.spirv, 0, 'latin1');
  return { extension: 'bin', code: start < 0 ? [] : recognize(binary.subarray(start)) };
}
