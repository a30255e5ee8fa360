import type { Buffer, HostMemory, Image, Resources } from '../../../native-bridge';
import { evaluate, type Scope } from '../../../shared/expression/compile';
import { formatCount, plural } from '../../../shared/format';
import { wholeSize } from '../../../shared/job/params';
import type { Job } from '../../../shared/job/schema';
import { violation } from '../../../shared/opencl/violation';
import { at, fail } from '../../../shared/problem';
import { didYouMean, respell } from '../../../shared/text/suggest';
import type { Runtime } from '../runtime';
import { declareBuffer, type DeclaredBuffer, type View } from './buffer';
import { copyBox } from './host-copy';
import { imageFlags } from './image';
import type { JobPrograms } from './programs';

export const overlapping = (a: View, b: View): boolean =>
  a.of === b.of && a.offset < b.offset + b.span && b.offset < a.offset + a.span;

function parentOf({ name, spec, path }: DeclaredBuffer, all: readonly DeclaredBuffer[]) {
  const where = { path: [...path, 'in'] };
  const names = all.map((buffer) => buffer.name);
  const parent = all.find((buffer) => buffer.name === spec.in);
  if (!parent) {
    const message = `The job has no buffer "${spec.in}".${didYouMean(spec.in!, names)}`;
    return fail('input', message, { ...where, fixes: respell(spec.in!, names, where.path) });
  }
  if (parent.name === name) fail('input', `${name} can't lie in itself.`, where);
  if (parent.spec.in !== undefined) {
    const message = `${parent.name} itself lies in ${parent.spec.in}, and OpenCL has no sub-buffer of a sub-buffer. Put ${name} in ${parent.spec.in}.`;
    violation('CL_INVALID_MEM_OBJECT', message, where);
  }
  if (parent.image)
    violation(
      'CL_INVALID_MEM_OBJECT',
      `${parent.name} is an image, and ${name} can lie only in a buffer.`,
      where,
    );
  return parent;
}

function checkImageIn({ device }: Runtime, buffer: DeclaredBuffer, parent: DeclaredBuffer): void {
  const { name, image, path, pitches, type } = buffer;
  const refuse = (message: string, ...keys: string[]) =>
    violation('CL_INVALID_IMAGE_DESCRIPTOR', message, { path: [...path, ...keys] });
  if (parent.svm) refuse(`${parent.name} is SVM, and an image can't be made from that.`, 'in');
  if (image!.type === 'image1d_buffer') return;
  if (image!.type !== 'image2d')
    refuse(
      `${name} is an ${image!.type}. Only an image1d_buffer or an image2d can lie in a buffer.`,
      'in',
    );
  const able =
    device.extensions.includes('cl_khr_image2d_from_buffer') ||
    /^OpenCL 2\./.test(device.getInfo('CL_DEVICE_VERSION'));
  if (!able) {
    const message = `${device.name} can't make an image2d from a buffer: it lacks cl_khr_image2d_from_buffer. Give ${name} memory of its own, and a "copy" step.`;
    violation('CL_INVALID_OPERATION', message, { path: [...path, 'in'] });
  }
  const multiple = Number(device.getInfo('CL_DEVICE_IMAGE_PITCH_ALIGNMENT')) || 1;
  const row = pitches ? pitches.rowPitch / type.size : image!.width;
  if (row % multiple) {
    const message = `The rows of ${name} are ${plural(row, 'pixel')} apart, but ${device.name} needs a multiple of ${multiple}. Give "rowPitch": ${Math.ceil(row / multiple) * multiple}.`;
    refuse(message, 'image', 'rowPitch');
  }
}

function placed(
  buffer: DeclaredBuffer,
  all: readonly DeclaredBuffer[],
  runtime: Runtime,
  scope: Scope,
): DeclaredBuffer {
  const { name, spec, path } = buffer;
  const offsetPath = [...path, 'offset'];
  if (spec.in === undefined) {
    if (spec.offset === undefined) return buffer;
    return fail('input', `"offset" goes with "in", which names the buffer that ${name} lies in.`, {
      path: offsetPath,
    });
  }
  const parent = parentOf(buffer, all);
  for (const key of ['svm', 'upload'] as const) {
    if (spec[key] === undefined) continue;
    fail('input', `${name} lies in ${parent.name}, so "${key}" belongs there.`, {
      path: [...path, key],
    });
  }
  const first = at(offsetPath, () =>
    wholeSize(evaluate(spec.offset ?? 0, scope), `The offset of ${name}`, 0),
  );
  const { size } = parent.type;
  const [offset, span] = [first * size, buffer.pitches?.span ?? buffer.byteLength];
  if (offset + span > parent.byteLength) {
    const message = `${name} reaches from element ${formatCount(first)} of ${parent.name} to ${formatCount(first + Math.ceil(span / size) - 1)}, but ${parent.name} has ${plural(parent.length, 'element')}.`;
    violation('CL_INVALID_VALUE', message, { path: first ? offsetPath : [...path, 'shape'] });
  }
  const { device } = runtime;
  // Oclgrind takes any offset, which lets its sub-buffers stand in for pointers into SVM.
  const anywhere = parent.svm || device.simulator;
  const alignment = anywhere ? buffer.type.align : device.baseAlignment;
  if (offset % alignment) {
    const rule = anywhere
      ? `a ${buffer.type.name} must begin`
      : `on ${device.name} a sub-buffer must begin`;
    const message = `${name} begins at byte ${formatCount(offset)} of ${parent.name}, but ${rule} at a multiple of ${alignment} bytes.`;
    violation('CL_MISALIGNED_SUB_BUFFER_OFFSET', message, { path: offsetPath });
  }
  if (buffer.image) checkImageIn(runtime, buffer, parent);
  return { ...buffer, svm: parent.svm, view: { of: parent.name, offset, span } };
}

/** A job's buffers, with each view placed in the buffer that it lies in. */
export function declareBuffers({ buffers = {} }: Job, programs: JobPrograms, scope: Scope) {
  programs.learn(Object.values(buffers).map(({ type }) => type));
  const declared = Object.entries(buffers)
    .map(([name, spec]) => declareBuffer(name, spec, programs, scope))
    .map((buffer, _, all) => placed(buffer, all, programs.main.runtime, scope));
  const filled = declared.filter(({ view, spec }) => view && spec.init);
  for (const [i, { name, view, path }] of filled.entries()) {
    const rival = filled.slice(0, i).find((other) => overlapping(other.view!, view!));
    if (!rival) continue;
    const message = `${rival.name} and ${name} share part of ${view!.of}, so only one can have "init".`;
    fail('input', message, { path: [...path, 'init'] });
  }
  return declared;
}

/** Copies between a view's own elements and their places in the contents of the whole. */
export function copyView(
  { view, pitches, byteLength, shape, type }: DeclaredBuffer,
  memories: { own: HostMemory; whole: HostMemory },
  to: 'own' | 'whole',
): void {
  const row = pitches ? shape.at(-1)! * type.size : byteLength;
  const sides = {
    own: { memory: memories.own, offset: 0, rowPitch: row, slicePitch: 0 },
    whole: {
      memory: memories.whole,
      offset: view!.offset,
      rowPitch: pitches?.rowPitch ?? row,
      slicePitch: 0,
    },
  };
  copyBox(sides[to === 'own' ? 'whole' : 'own'], sides[to], [row, byteLength / row, 1]);
}

/** A view of all of a buffer is that very object, as when an application passes one twice. */
export function allocateView(
  runtime: Runtime,
  { view, image, pitches }: DeclaredBuffer,
  parent: { memory: Buffer; byteLength: number },
  resources: Resources,
): Buffer | Image {
  const { offset, span } = view!;
  const whole = !offset && (image || span === parent.byteLength);
  const buffer = whole ? parent.memory : resources.own(parent.memory.createSubBuffer(offset, span));
  if (!image) return buffer;
  const flags = imageFlags(runtime, image);
  return resources.own(runtime.context.createImage({ ...image, ...pitches, buffer }, { flags }));
}
