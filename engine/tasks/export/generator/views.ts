import type { Term } from './expression/term';
import type { ImageStorage } from './language';
import type { JobBuffer, Program } from './program';

const specOf = ({ plan }: Program, { key }: JobBuffer) => plan.job.buffers![key]!;

/** The buffer that it lies in. */
export function parentOf(program: Program, buffer: JobBuffer): JobBuffer | undefined {
  const key = specOf(program, buffer).in;
  return key === undefined ? undefined : program.buffer(key);
}

export const viewsOf = (program: Program, parent: JobBuffer): JobBuffer[] =>
  [...program.buffers.values()].filter((buffer) => parentOf(program, buffer) === parent);

/** An image's pitches, if the job gives any, and the elements that it spans with them. */
export function extentOf(
  program: Program,
  buffer: JobBuffer,
): Pick<ImageStorage, 'pitches'> & { span: Term } {
  const { rowPitch, slicePitch } = specOf(program, buffer).image ?? {};
  const { image, shape, type, length } = buffer;
  if (rowPitch === undefined && slicePitch === undefined) return { span: length };
  const { math } = program;
  const row = rowPitch === undefined ? shape.at(-1)! : program.size(rowPitch);
  const slice =
    slicePitch === undefined
      ? math.product(image!.height ? [row, shape.at(-2)!] : [row])
      : program.size(slicePitch);
  if (!image!.depth && !image!.layers) return { pitches: [program.bytes(row, type)], span: slice };
  return {
    pitches: [program.bytes(row, type), program.bytes(slice, type)],
    span: math.product([slice, shape[0]!]),
  };
}

/** Where a view lies on the device. With no part, it is all of its parent. */
export interface Place {
  readonly parent: string;
  readonly part?: { readonly offset: string; readonly bytes: string };
}

const offsetOf = (program: Program, view: JobBuffer) =>
  program.size(specOf(program, view).offset ?? 0);

export function placeOf(program: Program, view: JobBuffer): Place | undefined {
  const parent = parentOf(program, view);
  if (!parent) return undefined;
  const [offset, { span }] = [offsetOf(program, view), extentOf(program, view)];
  const whole =
    offset.text === '0' &&
    (view.image || span.first * view.type.size === parent.length.first * parent.type.size);
  const part = {
    offset: program.bytes(offset, parent.type),
    bytes: program.bytes(span, view.type),
  };
  return { parent: parent.memory.name, part: whole ? undefined : part };
}

/** Copies between a view's initial contents and their places in those of its parent. */
export function copyView(program: Program, view: JobBuffer, to: 'own' | 'whole'): string {
  const parent = parentOf(program, view)!;
  const { pitches } = extentOf(program, view);
  const row = program.bytes(pitches ? view.shape.at(-1)! : view.length, view.type);
  const own = [view.name, '0', pitches ? row : '0', '0'];
  const whole = [
    parent.name,
    program.bytes(offsetOf(program, view), parent.type),
    pitches?.[0] ?? '0',
    '0',
  ];
  const ends = to === 'own' ? [...own, ...whole] : [...whole, ...own];
  return program.language.statements.call(
    'copy_box',
    ...ends,
    row,
    pitches ? view.shape[0]!.text : '1',
    '1',
  );
}
