import type { RectSide } from '../../../native-bridge';
import { compileExpression } from '../../../shared/expression/compile';
import { wholeSize } from '../../../shared/job/params';
import type { Numeric, PartKeys, CommandKeys } from '../../../shared/job/schema';
import { at, fail } from '../../../shared/problem';
import { volumeOf } from '../../../shared/sizes';
import { resolveTransfer, type Side, type Transfer } from '../../job/transfer';
import type { Slot } from '../job/buffer';
import type { CommandSite } from '../job/recorder';
import { compileEnqueuer } from './command';
import type { StepContext, Enqueue } from './step';

type Keys = PartKeys & {
  [Key in `${'to' | 'from'}Offset`]?: Numeric;
} & { [Key in `${'to' | 'from'}Origin`]?: Numeric[] };

/** The end of a transfer that the step is not named after. */
export interface OtherEnd {
  readonly slot: Slot;
  readonly prefix: 'to' | 'from';
  readonly onDevice?: boolean;
}

export type TransferPart = (() => Transfer) & { readonly constant: boolean };

export const slotAt = (key: string, name: string, { execution, path }: StepContext): Slot =>
  at([...path, key], () => execution.buffers.get(name));

function checkBoxIn({ name, svm, view, image }: Slot): void {
  if (svm)
    fail(
      'input',
      `${name} is SVM, and OpenCL moves only ranges of that. Give "offset" and "count".`,
    );
  // PoCL 3.1 crashes on one, and rusticl forgets its origin.
  if (view && !image)
    fail(
      'input',
      `${name} is a sub-buffer, and drivers get boxes and image copies in those wrong. Name the part in ${view.of}.`,
    );
}

/** The numbers of a transfer, apart from its enqueue. With no other end, it is the host copy. */
export function compilePart(
  step: Keys,
  slot: Slot,
  context: StepContext,
  end?: OtherEnd,
): TransferPart {
  const { slot: otherSlot = slot, prefix = 'to', onDevice = false } = end ?? {};
  if (otherSlot.type.size !== slot.type.size) {
    const message = `${slot.name} holds ${slot.type.name} and ${otherSlot.name} holds ${otherSlot.type.name}. A transfer converts nothing, so their elements must be of one size.`;
    fail('input', message, { path: [...context.path, prefix] });
  }

  let constant = true;
  const size = (numeric: Numeric, least: number, key: string, ...axis: number[]) => {
    const path = [...context.path, key, ...axis];
    const value = at(path, () => compileExpression(numeric, context.scope));
    constant &&= value.constant;
    return () => at(path, () => wholeSize(value(), `The ${key}`, least));
  };
  const one = (key: 'offset' | 'count' | `${typeof prefix}Offset`, least = 0) =>
    step[key] === undefined ? () => undefined : size(step[key], least, key);
  const list = (key: 'origin' | 'region' | `${typeof prefix}Origin`, least = 0) => {
    const axes = step[key]?.map((numeric, axis) => size(numeric, least, key, axis));
    return () => axes?.map((axis) => axis());
  };

  const [offset, origin] = [one('offset'), list('origin')];
  const [count, region] = [one('count', 1), list('region', 1)];
  const placed = step[`${prefix}Offset`] !== undefined || step[`${prefix}Origin`];
  const mirrored = otherSlot === slot && !onDevice && !placed;
  const otherOffset = mirrored ? offset : one(`${prefix}Offset`);
  const otherOrigin = mirrored ? origin : list(`${prefix}Origin`);
  const endOf = ({ name, shape }: Slot, image: boolean) => ({ name, shape, image });

  const onDeviceEnds = onDevice ? [slot, otherSlot] : [slot];
  const resolve = () => {
    const transfer = resolveTransfer(
      { ...endOf(slot, !!slot.image), offset: offset(), origin: origin() },
      {
        ...endOf(otherSlot, onDevice && !!otherSlot.image),
        offset: otherOffset(),
        origin: otherOrigin(),
      },
      { count: count(), region: region() },
    );
    if (transfer.box) onDeviceEnds.forEach(checkBoxIn);
    return transfer;
  };
  const fixed = constant ? resolve() : undefined;
  return Object.assign(() => fixed ?? resolve(), { constant });
}

/** A side as the rect commands take it: in bytes along x, and in its pitches. */
export const rectSide = ({ origin, rowPitch, slicePitch }: Side, size: number): RectSide => ({
  origin: alongX(origin, size),
  rowPitch: rowPitch * size,
  slicePitch: slicePitch * size,
});

export const alongX = ([x = 0, ...rest]: readonly number[], size: number) => [x * size, ...rest];

/** Gives the way to enqueue a step's transfers. It has a site for each size that it transfers. */
export function compileTransfers(
  step: CommandKeys,
  slot: Slot,
  context: StepContext,
  label = slot.name,
) {
  const enqueuer = compileEnqueuer(step, context);
  const sites = new Map<number, CommandSite>();
  return ({ region }: Transfer, enqueue: Enqueue) => {
    const bytes = volumeOf(region) * slot.type.size;
    if (!sites.has(bytes)) sites.set(bytes, enqueuer.site({ label, bytes }));
    return enqueuer.issue(sites.get(bytes)!, enqueue);
  };
}

/** OpenCL has no rect form of a fill or a map. */
export function refuseBox(verb: string, step: PartKeys, slot: Slot, { path }: StepContext): void {
  const key = (['origin', 'region'] as const).find((name) => step[name]);
  if (!key || slot.image) return;
  const message = `OpenCL can ${verb} a box only in an image. For ${slot.name}, give "offset" and "count".`;
  fail('input', message, { path: [...path, key] });
}
