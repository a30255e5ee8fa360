import { withInitials, writeContents } from './contents';
import { paragraphs, type Lines } from './lines';
import type { JobBuffer, Program } from './program';

function describe(program: Program, { key, type, image }: JobBuffer): string {
  const { shape } = program.plan.job.buffers![key]!;
  const sizes = shape.map((size) => (/\W/.test(String(size)) ? `(${size})` : size));
  return `${key}: ${sizes.join(' x ')} of ${type.name}${image ? `, as an ${image.type}` : ''}.`;
}

/** The initial contents of every buffer, each after those that it is computed from. */
export function writeInitials(program: Program): Lines {
  const blocks = new Map<string, Lines>();
  const started = new Set<string>();
  function write(key: string): void {
    if (started.has(key)) return;
    started.add(key);
    const buffer = program.buffer(key);
    const lines = writeContents(program, {
      array: buffer,
      subject: buffer,
      spec: program.plan.job.buffers![key]!.init ?? {},
      bindings: withInitials(program, program.params, write),
      path: ['buffers', key, 'init'],
    });
    blocks.set(key, [program.language.statements.comment(describe(program, buffer)), ...lines]);
  }
  for (const key of program.buffers.keys()) write(key);
  return paragraphs(...blocks.values());
}

/** The buffers and images on the device. */
export function writeMemory(program: Program): { create: Lines; release: Lines } {
  const { objects } = program.language;
  const names: string[] = [];
  const create = [...program.buffers.values()].flatMap((buffer) => {
    const { key, memory, image, shape, readOnly = false } = buffer;
    const bytes = program.bytes(buffer.length, buffer.type);
    names.push(memory.name);
    if (!image) return [objects.buffer(memory.name, bytes)];
    const sizes = shape.map(({ text }) => text).reverse();
    if (image.type !== 'image1d_buffer') return objects.image(memory.name, image, sizes, readOnly);
    const storage = program.names.claim(`${key}_storage`);
    names.push(storage);
    return [
      objects.buffer(storage, bytes),
      ...objects.image(memory.name, image, sizes, readOnly, storage),
    ];
  });
  return { create, release: names.flatMap((name) => objects.release('MemObject', name)) };
}
