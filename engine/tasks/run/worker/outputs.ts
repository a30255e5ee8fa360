import type { HostMemory } from '../../../../native-bridge';
import { allSteps } from '../../../../shared/job/dependencies';
import { unqualified } from '../../../../shared/kernel';
import type { Problem } from '../../../../shared/problem';
import { volumeOf } from '../../../../shared/sizes';
import { chunksIn, elementsPerChunk } from '../../../data/chunks';
import type { SuspectOutput } from '../../../guards/model';
import { countNonFinite, hasFloats } from '../../../guards/non-finite';
import { combineUses, pointerUse, type PointerUse } from '../../../guards/pointer-use';
import { notFinite, stillZero, type OutputBuffer } from '../../../guards/warnings';
import { deviceUses } from '../../../job/uses';
import type { Execution } from '../../../worker/execution';
import type { Slot } from '../../../worker/job/buffer';
import { isFiniteOnDevice } from './device-scan';

/** Each argument that has been given the buffer in a launch. */
const argumentsFor = (slot: Slot, { launches }: Execution) =>
  launches.steps.flatMap(({ step, info, slots }) =>
    info.args.flatMap((arg, i) => (slots[i] === slot ? { step, arg } : [])),
  );

export function outputOf(slot: Slot, execution: Execution): OutputBuffer {
  const writing = argumentsFor(slot, execution).filter(({ arg }) => arg.access !== 'read');
  return { ...slot, writers: [...new Set(writing.map(({ step }) => step))] };
}

/** An argument or a fill that is one of them is an input too, of any number of elements. */
const GIVEN_IN_A_STEP = { NaN: /"nan"/, Inf: /"-?inf"/ };

/** Warns of each of `outputs` that has more NaN or Inf than all the inputs together. */
export function findNonFinite(outputs: readonly Slot[], execution: Execution): Problem[] {
  const { buffers, request } = execution;
  const count = (slot: Slot, memory: HostMemory) =>
    countNonFinite(slot.type, chunksIn(slot, memory));
  const floats = buffers.slots.filter(({ type }) => hasFloats(type));
  let inputs: ReturnType<typeof count>[] | undefined;
  return floats
    .filter((slot) => outputs.includes(slot) && !slot.indirect)
    .flatMap((slot) => {
      if (isFiniteOnDevice(slot, execution.built.runtime)) return [];
      const found = count(slot, buffers.contents(slot));
      return (['NaN', 'Inf'] as const).flatMap((what) => {
        if (!found[what].count || GIVEN_IN_A_STEP[what].test(JSON.stringify(request.job.steps)))
          return [];
        inputs ??= floats.map((input) => count(input, buffers.initial(input)));
        const given = inputs.reduce((sum, input) => sum + input[what].count, 0);
        if (found[what].count <= given) return [];
        return notFinite(outputOf(slot, execution), what, found[what], given);
      });
    });
}

function chunkAt(slot: Slot, memory: HostMemory, first: number, end: number): Buffer {
  const { size } = slot.type;
  return memory.read(Buffer.allocUnsafeSlow((end - first) * size), first * size);
}

/** The index from which the buffer holds only zeros. */
function zerosFrom(slot: Slot, memory: HostMemory): number {
  const most = Math.min(slot.length, elementsPerChunk(slot.type));
  const zeros = Buffer.alloc(most * slot.type.size);
  for (let end = slot.length; end > 0; end -= most) {
    const first = Math.max(0, end - most);
    const bytes = chunkAt(slot, memory, first, end);
    if (bytes.equals(zeros.subarray(0, bytes.length))) continue;
    let at = bytes.length - 1;
    while (!bytes[at]) at--;
    return first + Math.floor(at / slot.type.size) + 1;
  }
  return 0;
}

/** What a launch leaves out, be it a border, a stride or a part, shows near one of the ends. */
function hasZerosNearEnds(slot: Slot, memory: HostMemory): boolean {
  const { length, type } = slot;
  const most = Math.min(length, elementsPerChunk(type));
  const zero = Buffer.alloc(type.size);
  return [0, length - most].some((first) => {
    const bytes = chunkAt(slot, memory, first, first + most);
    // The first element is 0 in too many good results.
    for (let at = type.size; (at = bytes.indexOf(zero, at)) >= 0; at++) {
      if (at % type.size === 0) return true;
    }
    return false;
  });
}

function useOf(slot: Slot, execution: Execution): { writes: boolean; testable: boolean } {
  let guessed = false;
  const uses = argumentsFor(slot, execution).map(({ step, arg }): PointerUse => {
    if (arg.access !== 'read-write') return arg.access === 'read' ? 'loads' : 'stores';
    const { built, source } = execution.programs.of(step.kernel);
    if (source.binary) return 'mixed';
    const { outlined } = built.types;
    guessed ||= outlined.guessed;
    const body = outlined.functions.get(unqualified(step.kernel))?.body;
    return body && arg.kind === 'buffer' ? pointerUse(body, arg.name) : 'mixed';
  });
  const use = combineUses(uses);
  return { writes: use !== 'loads', testable: use === 'stores' && !guessed };
}

/** Those of `outputs` that have no `init`, that only kernels use, and that still hold zeros. */
export function findSuspectOutputs(
  outputs: readonly Slot[],
  execution: Execution,
): SuspectOutput[] {
  const otherUses = allSteps(execution.request.job.steps)
    .flatMap(({ step }) => deviceUses(step))
    .filter(({ key }) => key !== 'args');
  return outputs.flatMap((slot) => {
    const { name, spec, length } = slot;
    const output = outputOf(slot, execution);
    const declared =
      spec.init || spec.upload === false || otherUses.some((use) => use.name === name);
    const shares = slot.view || execution.buffers.viewsOf(slot).length;
    if (declared || shares || slot.received || !output.writers.length) return [];
    const contents = execution.buffers.contents(slot);
    const from = zerosFrom(slot, contents);
    if (from === length && !hasZerosNearEnds(slot, contents)) return [];

    const { writes, testable } = useOf(slot, execution);
    const stopsWithLaunch = output.writers.some(({ global }) => volumeOf(global) === from);
    const telling = from === 0 || (from < length && stopsWithLaunch);
    return writes
      ? { buffer: name, testable, warning: telling ? stillZero(output, from) : undefined }
      : [];
  });
}
