// How findings name work-items, memory and accesses.
import { plural } from '../../../shared/format';
import { coordinatesOf } from '../../../shared/results/position';
import { volumeOf } from '../../../shared/sizes';
import type { Node } from '../../clang/tree';
import type { Finding, LaunchNote, Region } from '../../findings/model';
import { elementIn, idText, type Element } from '../../findings/wording';
import type { Access } from '../probe';
import { axesOf, sizeOf } from '../program/layout';
import type { Reported, Subject } from '../subject';

/** The coordinates of a number, with the first axis the fastest. */
const alongAxes = (index: number, sizes: readonly number[]) =>
  coordinatesOf(index, [...sizes].reverse()).reverse();

export function groupOf(item: number, { global, local }: LaunchNote): number[] {
  const groups = global.map((size, axis) => Math.ceil(size / local[axis]!));
  return alongAxes(Math.floor(item / volumeOf(local)), groups);
}

/** The global ids of the work-item that a report numbers. */
export function workItemOf(item: number, launch: LaunchNote): number[] {
  const { local, offset = [] } = launch;
  const within = alongAxes(item % volumeOf(local), local);
  return groupOf(item, launch).map((g, i) => (offset[i] ?? 0) + g * local[i]! + within[i]!);
}

export const whoIs = (item: number, launch: LaunchNote): string =>
  `work-item ${idText(workItemOf(item, launch), launch)}`;

export const verbOf = ({ mode, atomic }: Pick<Access, 'mode' | 'atomic'>): string =>
  `${atomic ? 'atomically ' : ''}${mode}s`;

/** The part of a finding that says where, and that a work-item does `what`. */
export function deed({ flat }: Subject, node: Node, { launch, item }: Reported, what: string) {
  return {
    place: flat.placeOf(node),
    workItem: workItemOf(item, launch),
    message: `In ${launch.kernel}, ${whoIs(item, launch)} ${what}.`,
  } satisfies Partial<Finding>;
}

/** The job's buffer, or the `__local` argument, that a kernel's parameter stands for. */
export const givenFor = (memory: Node | undefined, { regions }: LaunchNote): Region | undefined =>
  memory?.parent?.kind === 'FunctionDecl' && memory.type?.kind !== 'record'
    ? regions.find(({ argument }) => argument === memory.name)
    : undefined;

export function spaceOf({ type }: Node): string {
  return (type!.kind === 'pointer' ? type!.target : type!).space ?? 'private';
}

/** The element at some bytes into a variable or an argument. `byteLength` is the device's figure. */
export function elementOf(memory: Node, launch: LaunchNote, offset: number, byteLength?: number) {
  const qualifier = spaceOf(memory) === 'local' ? '__local ' : '';
  const given = givenFor(memory, launch);
  if (given) return elementIn(given, offset, qualifier);
  const { name, type } = memory;
  const [axes, bytes] = [axesOf(type!), byteLength ?? sizeOf(type!)];
  const length = volumeOf(axes);
  const index = Math.floor(offset / (bytes / length));
  const inside = offset >= 0 && offset < bytes;
  const indices = !axes.length && inside ? [] : inside ? coordinatesOf(index, axes) : [index];
  return {
    element: `${qualifier}${name}${indices.map((i) => `[${i}]`).join('')}`,
    extent: axes.length ? `${name} has ${plural(length, 'element')}` : `${name} is one value`,
    offset,
    byteLength: bytes,
  } satisfies Element;
}
