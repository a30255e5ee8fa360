import { expandMacros } from '../c/macros';
import { parse } from '../c/statements';
import { functionsOf } from '../c/walk';
import type { DeviceDescription } from '../device/model';
import { takesMemory, unqualified, type KernelInfo } from '../kernel';
import { draft, trace, type Draft, type Sizing, type Subject } from './inference/draft';
import { emptyFootprint, type Footprint } from './inference/footprint';
import { gridOf, type Grid } from './inference/grid';
import { MAX_IMAGE_SIDE } from './inference/images';
import { workGroupSide } from './inference/work-group';
import { JOB_VERSION, type Job } from './schema';

export interface InferRequest {
  readonly sources: readonly string[];
  readonly sourceText: string;
  readonly kernel: KernelInfo;
  readonly device: DeviceDescription;
}

/** The lengths to try for an axis, by the number of axes. The first that is cheap enough wins. */
const LENGTHS = [
  [65536, 4096, 1024, 256, 64, 16],
  [256, 128, 64, 32, 16],
  [32, 16, 8],
];
const MAX_BUFFER_BYTES = 32 * 2 ** 20;
/** An index that goes past this at the smallest size is a bug, which a huge buffer would hide. */
const MAX_REACH_BYTES = 256 * 2 ** 20;
const MAX_WORK = 2 ** 25;
const MAX_SIMULATED_WORK = 2 ** 16;
const MARGINS = [0, 1, 2, 3, 4, 8];

/** A name that is not taken: `N`, else `N2`, else `N3`. */
export function freeName(name: string, taken: (name: string) => boolean): string {
  let candidate = name;
  for (let n = 2; taken(candidate); n++) candidate = `${name}${n}`;
  return candidate;
}

function affordable({ bytes, work, imageSide }: Draft, device: DeviceDescription): boolean {
  const constants = [...bytes].filter(([arg]) => arg.addressSpace === 'constant');
  return (
    work <= (device.simulator ? MAX_SIMULATED_WORK : MAX_WORK) &&
    imageSide <= MAX_IMAGE_SIDE &&
    Math.max(...bytes.values()) <= Math.min(MAX_BUFFER_BYTES, device.maxAllocation) &&
    constants.reduce((sum, [, size]) => sum + size, 0) <= device.constantMemory
  );
}

const sizingOf = (grid: Grid, length: number): Sizing => ({
  grid,
  params: Object.fromEntries(grid.axes.map((axis) => [axis, length])),
  margin: 0,
});

/** A first pass over the kernel, for its dimensions and for what its arguments mean. */
function survey(subject: Subject, expanded: string): Footprint {
  const { kernel } = subject;
  const found = trace(subject, sizingOf(gridOf(kernel, emptyFootprint(), String), 256));
  if (found.partial) {
    const body = subject.functions.get(unqualified(kernel.name))?.body;
    const text = body ? expanded.slice(body.start, body.end) : expanded;
    for (const [, axis] of text.matchAll(/get_(?:global|group|local)_id\s*\(\s*([12])/g)) {
      found.dimensions = Math.max(found.dimensions, Number(axis) + 1);
    }
    found.usesGroups ||= /get_(local|group)_id/.test(text);
  }
  kernel.requiredWorkGroupSize?.forEach((size, axis) => {
    if (size > 1) found.dimensions = Math.max(found.dimensions, axis + 1);
  });
  found.usesGroups ||= kernel.localMemory > 0 || kernel.args.some((arg) => arg.kind === 'local');
  return found;
}

function withWorkGroup(subject: Subject, found: Footprint, sizing: Sizing, param: string): Sizing {
  const { kernel, device } = subject;
  const grouped = (side: number): Sizing => ({
    ...sizing,
    params: { ...sizing.params, [param]: side },
    local: sizing.grid.global.map(() => param),
  });
  const required = kernel.requiredWorkGroupSize?.slice(0, found.dimensions);
  if (!required && !found.usesGroups) return sizing;
  const sides = required ?? [
    workGroupSide(kernel, device, found, (n) => trace(subject, grouped(n))),
  ];
  const chosen = required ? { ...sizing, local: required } : grouped(sides[0]!);

  const params = { ...chosen.params };
  sizing.grid.axes.forEach((axis, i) => {
    const side = sides[i] ?? sides[0]!;
    const before = sizing.grid.axes.indexOf(axis) < i ? params[axis]! : 1;
    // Axes that share a param need it to suit them all.
    const step = before % side === 0 ? before : before === 1 ? side : before * side;
    params[axis] = Math.ceil(params[axis]! / step) * step;
  });
  return { ...chosen, params };
}

function withMargin(subject: Subject, sizing: Sizing): Sizing {
  if (sizing.local) return sizing;
  const margin = MARGINS.find(
    (margin) =>
      4 * margin <= Math.min(...Object.values(sizing.params)) &&
      [...trace(subject, { ...sizing, margin }).uses.values()].every((use) => use.low >= 0),
  );
  return { ...sizing, margin: margin ?? 0 };
}

/**
 * A job that runs a kernel with no set-up. The driver gives the arguments. The sizes come from
 * following the kernel's indices through its source, and from the arguments' names.
 */
export function inferJob({ sources, sourceText, kernel, device }: InferRequest): Job {
  const expanded = expandMacros(sourceText);
  const subject = { kernel, device, functions: functionsOf(parse(expanded)) };
  const paramName = (name: string) =>
    freeName(name, (used) => kernel.args.some((a) => takesMemory(a) && a.name === used));
  const found = survey(subject, expanded);
  const grid = gridOf(kernel, found, paramName);
  const lengths = LENGTHS[grid.axes.length - 1]!;
  // All that a kernel with no buffer can show is printf, often a line a work-item.
  const printsOnly = kernel.args.every((arg) => arg.kind === 'value');

  let job!: Job;
  for (const length of printsOnly ? lengths.slice(-1) : lengths) {
    const grouped = withWorkGroup(subject, found, sizingOf(grid, length), paramName('WG'));
    const sizing = withMargin(subject, grouped);
    const attempt = draft(subject, sizing);
    const { buffers, step } = attempt;
    for (const [{ name, kind }, size] of attempt.bytes) {
      if (kind === 'buffer' && size > MAX_REACH_BYTES)
        buffers[name]!.shape = [...grid.axes].reverse();
    }
    job = {
      version: JOB_VERSION,
      sources: [...sources],
      params: sizing.params,
      buffers,
      steps: [step],
    };
    if (affordable(attempt, device)) break;
  }
  return job;
}
