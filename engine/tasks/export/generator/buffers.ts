import { withInitials, writeContents } from './contents';
import type { ImageStorage } from './language';
import { paragraphs, type Lines } from './lines';
import type { JobBuffer, Program } from './program';
import { copyView, extentOf, parentOf, placeOf, viewsOf, type Place } from './views';

function describe(program: Program, { key, type, image }: JobBuffer): string {
  const { shape, in: parent } = program.plan.job.buffers![key]!;
  const sizes = shape.map((size) => (/\W/.test(String(size)) ? `(${size})` : size));
  return `${key}: ${sizes.join(' x ')} of ${type.name}${image ? `, as an ${image.type}` : ''}${parent ? `, in ${parent}` : ''}.`;
}

/** The initial contents of every buffer, each after those that it is computed from. */
export function writeInitials(program: Program): Lines {
  const blocks = new Map<string, Lines>();
  const started = new Set<string>();
  function write(key: string): void {
    if (started.has(key)) return;
    started.add(key);
    const buffer = program.buffer(key);
    const { init } = program.plan.job.buffers![key]!;
    const parent = parentOf(program, buffer);
    const givers = viewsOf(program, buffer).filter(
      (view) => program.plan.job.buffers![view.key]!.init,
    );
    const takes = parent && !init;
    for (const other of takes ? [parent] : givers) write(other.key);
    const lines = writeContents(program, {
      array: buffer,
      subject: buffer,
      spec: init ?? {},
      bindings: withInitials(program, program.params, write),
      path: ['buffers', key, 'init'],
    });
    const copies = takes
      ? [copyView(program, buffer, 'own')]
      : givers.map((view) => copyView(program, view, 'whole'));
    blocks.set(key, [
      program.language.statements.comment(describe(program, buffer)),
      ...lines,
      ...copies,
    ]);
  }
  for (const key of program.buffers.keys()) write(key);
  return paragraphs(...blocks.values());
}

function writeImage(
  program: Program,
  buffer: JobBuffer,
  own: (suffix: string) => string,
  place?: Place,
) {
  const { objects, statements } = program.language;
  const { memory, image, shape, type, readOnly = false } = buffer;
  const sizes = shape.map(({ text }) => text).reverse();
  const { pitches, span } = extentOf(program, buffer);
  const create = (storage: ImageStorage) =>
    objects.image(memory.name, image!, sizes, readOnly, { pitches, ...storage });
  if (place && !place.part) return create({ buffer: place.parent });
  if (place || image!.type === 'image1d_buffer') {
    const storage = own('storage');
    return [
      place
        ? objects.subBuffer(storage, place.parent, place.part)
        : objects.buffer(storage, program.bytes(span, type)),
      ...create({ buffer: storage }),
    ];
  }
  if (!pitches) return create({});
  const pixels = { ...buffer, name: program.names.claim(`${buffer.key}_pixels`), length: span };
  // The driver may hold on to it for a while after the image is released.
  const kept = statements.free(pixels.name).length
    ? [statements.call('free_at_exit', pixels.name)]
    : [];
  return [statements.allocate(pixels), ...kept, ...create({ array: pixels.name })];
}

/** The buffers and images on the device, each before those that lie in it. */
export function writeMemory(program: Program): { create: Lines; release: Lines } {
  const { objects, svm } = program.language;
  const all = [...program.buffers.values()];
  const isView = (buffer: JobBuffer) => !!parentOf(program, buffer);
  const release: string[] = [];
  const create = [...all.filter((buffer) => !isView(buffer)), ...all.filter(isView)].flatMap(
    (buffer) => {
      const { key, memory, image, length, type } = buffer;
      const place = placeOf(program, buffer);
      const own = (suffix: string) => {
        const name = program.names.claim(`${key}_${suffix}`);
        release.push(...objects.release('MemObject', name));
        return name;
      };
      if (!buffer.svm) release.push(...objects.release('MemObject', memory.name));
      else if (!place) release.push(...svm.free(memory.name));
      if (image) return writeImage(program, buffer, own, place);
      const calls = program.callsFor(buffer);
      return place
        ? calls.subBuffer(memory.name, place.parent, place.part)
        : calls.buffer(memory.name, program.bytes(length, type));
    },
  );
  return { create, release };
}
