import type { ListedDevice } from '../device/model';
import { fail } from '../problem';
import { followLink, isGuess, likelyLink, ownLink } from '../results/links';
import { isInput, type BufferInfo, type BufferRef, type Page } from '../results/model';
import { coordinatesOf } from '../results/position';
import { lanesOf } from '../types/lanes';
import { formatScalar, SCALARS, viewOf } from '../types/scalars';
import type { CompareReport, DeviceOutcome, HeldBuffers } from './model';
import { deviceLabel } from './wording';

/** One element of an output on every device, and what the inputs held at its place. */
export interface ComparedElement {
  readonly buffer: string;
  readonly index: number;
  readonly position: readonly number[];
  /** The reference comes first. */
  readonly values: readonly { device: string; value: string; sameAsReference: boolean }[];
  /** Before the run. The kernel may have read other elements of them. */
  readonly inputs: readonly { buffer: string; position: readonly number[]; value: string }[];
  /** The inputs whose shapes have no such place. */
  readonly otherInputs: readonly string[];
}

export const SAME_PLACE_CAVEAT =
  'The inputs are shown at the same place, as they were before the run. The kernel may have read other elements.';

export const copyName = (buffer: string, { key }: ListedDevice): string => `${buffer} ${key}`;

/** The devices whose contents of a buffer can be read, with the reference first. */
export const holdersOf = (outcomes: readonly DeviceOutcome[], buffer: string): DeviceOutcome[] =>
  outcomes.filter(
    ({ role, buffers }) =>
      role === 'reference' ||
      buffers.some(
        ({ name, verdict, difference }) =>
          name === buffer && (difference || verdict === 'identical'),
      ),
  );

/** Where a device's contents of a buffer are. Without a copy, its bytes are the reference's. */
export function heldRef(held: HeldBuffers, buffer: string, device: ListedDevice): BufferRef {
  const copy = copyName(buffer, device);
  return { resultId: held.resultId, buffer: held.copies.includes(copy) ? copy : buffer };
}

/** A struct that holds arrays can have thousands. */
const MOST_LANES = 16;

function valueText({ type }: BufferInfo, bytes: Uint8Array): string {
  const lanes = lanesOf(type);
  const texts = Array.from({ length: bytes.length / type.size }, (_, i) =>
    lanes.map(({ scalar, offset, name }) => {
      const text = formatScalar(
        scalar,
        SCALARS[scalar].read(viewOf(bytes), i * type.size + offset),
      );
      return type.kind === 'struct' ? `${name}: ${text}` : text;
    }),
  ).flat();
  return texts.length > 1 ? `(${texts.join(', ')})` : texts[0]!;
}

function shortened(value: string): string {
  const parts = value.split(', ');
  return parts.length > MOST_LANES ? `${parts.slice(0, MOST_LANES).join(', ')}, …)` : value;
}

/** The elements of `input` at the place of an element of `output`. */
function placeIn(input: BufferInfo, output: BufferInfo, index: number) {
  if (input.length === 1) return { start: 0, count: 1 };
  const [own, link] = [ownLink(output), likelyLink(input, output)];
  if (!link || isGuess(link)) return undefined;
  return { start: followLink(index, own, link), count: link.group === own.group ? 1 : link.group };
}

export function heldOutput({ buffers }: HeldBuffers, name: string): BufferInfo {
  const outputs = buffers.filter(({ output, recast }) => output && !recast);
  const names = outputs.map((buffer) => buffer.name).join(', ');
  return (
    outputs.find((buffer) => buffer.name === name) ??
    fail('input', `${name} is not among the buffers that were compared: ${names || 'none'}.`)
  );
}

export async function readElement(
  { held, outcomes }: Required<Pick<CompareReport, 'held' | 'outcomes'>>,
  { buffer, index }: { buffer: string; index: number },
  readPage: (request: BufferRef & { start: number; count: number }) => Promise<Page>,
): Promise<ComparedElement> {
  const output = heldOutput(held, buffer);
  const holders = holdersOf(outcomes, buffer);
  const values = holders.map(async ({ device }) => {
    const { bytes } = await readPage({ ...heldRef(held, buffer, device), start: index, count: 1 });
    return valueText(output, bytes);
  });
  const given = held.buffers.filter(isInput);
  const inputs = given.flatMap((input) => {
    const place = placeIn(input, output, index);
    if (!place) return [];
    const ref = { resultId: held.resultId, buffer: input.name, stage: 'input' } as const;
    return readPage({ ...ref, ...place }).then(({ bytes }) => ({
      buffer: input.name,
      position: coordinatesOf(place.start, input.shape).slice(0, place.count > 1 ? -1 : undefined),
      value: shortened(valueText(input, bytes)),
    }));
  });
  const [texts, placed] = await Promise.all([Promise.all(values), Promise.all(inputs)]);
  return {
    buffer,
    index,
    position: coordinatesOf(index, output.shape),
    values: texts.map((value, i) => ({
      device: deviceLabel(holders[i]!.device),
      value: shortened(value),
      sameAsReference: value === texts[0],
    })),
    inputs: placed,
    otherInputs: given.filter((input) => !placeIn(input, output, index)).map(({ name }) => name),
  };
}

/** Of each buffer that differs, its first element outside the tolerance, else its first that differs at all. */
export function firstDifferences(outcomes: readonly DeviceOutcome[]) {
  const all = outcomes.flatMap(({ buffers, device }) =>
    buffers.map((buffer) => ({ ...buffer, device })),
  );
  const firsts = (['beyond', 'difference'] as const).flatMap((kind) =>
    all.flatMap(({ [kind]: first, name, device }) =>
      first ? { device, buffer: name, index: first.index } : [],
    ),
  );
  return firsts.filter((one, i) => firsts.findIndex(({ buffer }) => buffer === one.buffer) === i);
}
