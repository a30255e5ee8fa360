import { allSteps } from '../../shared/job/dependencies';
import { valueAt } from '../../shared/job/json';
import { readsBefore } from '../../shared/job/reads';
import { definitionOf, type Job, type Step } from '../../shared/job/schema';

function namesIn(key: string, value: unknown): string[] {
  if (typeof value === 'string') return key === 'until' ? value.split(/\W+/) : [value];
  return Object.values(value ?? {}).filter((item) => typeof item === 'string');
}

/** Each name by which a step may use a buffer on the device, and the key that holds it. */
export const deviceUses = (step: Step) => [
  ...(definitionOf(step).uses ?? []).flatMap((key) =>
    namesIn(key, valueAt(step, [key])).map((name) => ({ key, name })),
  ),
  ...readsBefore(step),
];

const PART_KEYS = ['offset', 'count', 'origin', 'region', 'fromOrigin'];

/** The buffers that others lie in. */
const parentsOf = (buffers: NonNullable<Job['buffers']>): string[] =>
  Object.values(buffers).flatMap((spec) => spec.in ?? []);

/** The buffers that need no write before the first step. */
export function withoutUpload({ steps, buffers = {} }: Job): Set<string> {
  const firstIsWholeWrite = new Map<string, boolean>();
  const hostEnds = new Set<string | undefined>();
  for (const { step, path } of allSteps(steps)) {
    const inLoop = path.length > 2;
    const whole = 'write' in step && !inLoop && !PART_KEYS.some((key) => key in step);
    for (const { name } of deviceUses(step)) {
      if (!firstIsWholeWrite.has(name)) firstIsWholeWrite.set(name, whole && name === step.write);
    }
    if ('write' in step) hostEnds.add(step.from);
    if ('read' in step) hostEnds.add(step.to);
  }
  const parents = parentsOf(buffers);
  const needless = (name: string) =>
    !parents.includes(name) && (firstIsWholeWrite.get(name) ?? hostEnds.has(name));
  return new Set(
    Object.keys(buffers).filter((name) => buffers[name]!.upload === false || needless(name)),
  );
}

/** The buffers whose memory may be one end of a transfer of a box, or of a copy with an image. */
function inBoxTransfers({ steps, buffers = {} }: Job): Set<string> {
  const all = allSteps(steps).map(({ step }) => step);
  const namesOf = (step: Step) => deviceUses(step).map(({ name }) => name);
  const isBox = (step: Step) =>
    Object.keys(step).some((key) => /origin|region/i.test(key)) ||
    ('copy' in step && namesOf(step).some((name) => buffers[name]?.image));
  const names = all.filter(isBox).flatMap(namesOf);
  const swapped = all.filter((step) => 'swap' in step).flatMap(namesOf);
  return new Set(swapped.some((name) => names.includes(name)) ? [...names, ...swapped] : names);
}

/**
 * A guard band before a buffer makes it a sub-buffer, which can have none of its own. And in a box
 * or an image copy, PoCL 3.1 crashes on one and rusticl forgets its origin.
 */
export const withoutBandBefore = (job: Job): Set<string> =>
  new Set([...inBoxTransfers(job), ...parentsOf(job.buffers ?? {})]);
