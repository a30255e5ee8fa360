import { elementOf } from '../../../shared/job/inference/draft';
import { varyingIn } from '../algebra/bounds';
import { of } from '../algebra/polynomial';
import type { Footprint } from '../footprint/footprint';
import { settleAxes } from './axes';
import { holdsIntegers, settleContents } from './contents';
import { Draft, type Choices, type Sides, type Subject } from './draft';
import { giveUsualValues, noteGranules } from './fit';
import { levelsOf, outerAccesses, sourcesOf } from './levels';
import { loopLimits, probe } from './probe';
import { sizesIn } from './size';
import { settleRest, settleStrides } from './strides';
import { PROBED_SIDE, workGroupsFor } from './work-group';

const MOST_SETTINGS = 16;
const GROUP_FUNCTIONS = ['local_id', 'group_id', 'local_size', 'num_groups', 'barrier'];

/** The buffers that are only read at fixed places, and whose integers steer the kernel. */
function settingsOf({ kernel }: Subject, footprint: Footprint): Map<string, number> {
  const steering = [
    ...footprint.tested,
    ...footprint.accesses.flatMap(({ offset }) => sourcesOf(offset)),
  ];
  return new Map(
    kernel.args.flatMap((arg) => {
      const own = arg.kind === 'buffer' ? footprint.accessesOf(arg.name) : [];
      if (
        !own.length ||
        own.some(({ mode, offset }) => mode !== 'read' || !(offset.constant! >= 0))
      )
        return [];
      const { size, kind } = elementOf(arg);
      const length = Math.ceil(Math.max(...own.map(({ end }) => end!.value!)) / size);
      const steers = holdsIntegers(arg) && steering.includes(arg.name) && length <= MOST_SETTINGS;
      return steers || (kind === 'struct' && length === 1) ? [[arg.name, length] as const] : [];
    }),
  );
}

/** The first choices for a kernel, and the other local sizes that it may have been written for. */
export async function survey(subject: Subject): Promise<{ choices: Choices; locals: Sides[] }> {
  const { kernel } = subject;
  const probed = async (settings: Choices['settings'], dimensions: number) => {
    const local = { is: Array<number>(dimensions).fill(PROBED_SIDE), reason: '' };
    const draft = new Draft(subject, { dimensions, settings, local });
    return { draft, footprint: await probe(draft) };
  };
  let { draft, footprint } = await probed(new Map(), 3);
  const settings = settingsOf(subject, footprint);
  if (settings.size) ({ draft, footprint } = await probed(settings, 3));
  const required = kernel.requiredWorkGroupSize;
  const asked = ['global_id', 'local_id', 'group_id'].flatMap((name) => [
    ...(footprint.asked.get(name) ?? []),
  ]);
  const wide = [...(required ?? []).keys()].filter((axis) => required![axis]! > 1);
  const dimensions = 1 + Math.min(2, Math.max(0, ...asked, ...wide));
  const choices = { dimensions, settings };
  if (required) {
    const local = {
      is: required.slice(0, dimensions),
      reason: 'The kernel asks for it with reqd_work_group_size.',
      fixed: true,
    };
    return { choices: { ...choices, local }, locals: [] };
  }
  const shares =
    kernel.args.some(({ kind }) => kind === 'local') ||
    footprint.accesses.some(({ memory }) => memory.space === 'local');
  if (!shares && !GROUP_FUNCTIONS.some((name) => footprint.asks(name)))
    return { choices, locals: [] };
  draft.axes.length = dimensions;
  const [local, ...locals] = workGroupsFor(draft, footprint);
  return { choices: { ...choices, local }, locals };
}

/** Two inputs that each go by one axis and by a loop of its own length, and an output by both axes. */
function findProduct(draft: Draft, footprint: Footprint): Draft['product'] {
  const { spanning, axes } = draft;
  const [inner, ...more] = new Set(
    loopLimits(footprint).filter((size) => size.free && !spanning.includes(size)),
  );
  if (axes.length !== 2 || spanning.length !== 2 || !inner || more.length) return undefined;
  const accesses = outerAccesses(footprint);
  const goesBy = (axis: number) =>
    accesses.some(({ mode, offset }) => {
      const parts = varyingIn(offset);
      const groups = footprint.outer.map((id) => parts.some((part) => id.has(part)));
      return (
        mode === 'read' &&
        parts.some(({ traits }) => traits.counts) &&
        groups[axis] &&
        !groups[1 - axis]
      );
    });
  const write = accesses.find(({ mode }) => mode === 'write');
  if (!write || !goesBy(0) || !goesBy(1)) return undefined;
  const pitches = levelsOf(write).flatMap(({ step }) => sizesIn(step));
  const [columns = spanning[0]!] = spanning.filter((size) => pitches.includes(size));
  return [spanning.find((size) => size !== columns)!, columns, inner];
}

/** Works out all of a launch but the values of its free sizes. */
export async function derive(subject: Subject, choices: Choices): Promise<Draft> {
  const draft = new Draft(subject, choices);
  const sides = draft.axes.flatMap(({ local }) => local ?? []);
  const square = sides.every(({ value }) => value === sides[0]!.value);
  for (const [axis, side] of sides.entries()) {
    if (choices.local!.fixed || !square || side.value === 1)
      side.define(of(side.value), choices.local!.reason);
    else if (axis) side.define(sides[0]!.now, choices.local!.reason);
    else [side.name, side.reason] = ['WG', 'It is the local size.'];
  }
  for (const slot of draft.slots) {
    const chosen = choices.values?.[slot.label];
    if (typeof chosen?.is === 'number') slot.settle(chosen.is, chosen.reason);
  }
  const probed = await probe(draft);
  settleAxes(draft, probed);
  noteGranules(draft, probed);
  giveUsualValues(draft);
  for (const slot of draft.slots) {
    const chosen = choices.values?.[slot.label];
    if (typeof chosen?.is === 'function') slot.define(chosen.is(draft), chosen.reason);
  }
  settleRest(draft, await settleStrides(draft));
  noteGranules(draft, probed);
  giveUsualValues(draft);
  let footprint = await draft.trace();
  // Valid contents may lead into code that none came to before.
  if (settleContents(draft, footprint)) settleContents(draft, (footprint = await draft.trace()));
  draft.product = findProduct(draft, footprint);
  return draft;
}
