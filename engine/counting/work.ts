import type { Precision } from '../../shared/peaks/roofline';
import { OPERATIONS, type Operations, type Work } from '../../shared/profile/model';
import { mapValues } from '../../shared/records';
import type { CountedStep } from './count';

/** The bytes that a step reads or writes of each image, and the distinct ones among them. */
export function imageTraffic({ program, sites, images }: CountedStep) {
  const sums = new Map<string, { mode: string; bytes: number; distinct: number }>();
  for (const { image, site } of program.deeds) {
    if (!image?.argument || !Object.hasOwn(images, image.argument)) continue;
    const { pixel, bytes: size } = images[image.argument]!;
    const key = `${image.mode} ${image.argument}`;
    const bytes = (sums.get(key)?.bytes ?? 0) + pixel * sites[site]!.executions;
    sums.set(key, { mode: image.mode, bytes, distinct: Math.min(bytes, size) });
  }
  return [...sums.values()];
}

/** Of one launch. */
export function workOf(step: CountedStep): Work {
  const operations = mapValues(OPERATIONS, () => 0) as Operations;
  const work = { bytesRead: 0, bytesWritten: 0, distinctBytes: 0, localBytes: 0, ...operations };
  for (const { site, operation, access } of step.program.deeds) {
    const { executions, globalBytes, localBytes } = step.sites[site]!;
    for (const [kind, count] of Object.entries(operation?.counts ?? {}))
      work[kind as keyof Operations] += count * executions;
    if (!access) continue;
    work.localBytes += localBytes;
    if (access.mode !== 'write') work.bytesRead += globalBytes;
    if (access.mode !== 'read') work.bytesWritten += globalBytes;
  }
  for (const { mode, bytes, distinct } of imageTraffic(step)) {
    work[mode === 'read' ? 'bytesRead' : 'bytesWritten'] += bytes;
    work.distinctBytes += distinct;
  }
  for (const { bytes } of step.footprints) work.distinctBytes += bytes;
  work.distinctBytes = Math.min(work.distinctBytes, work.bytesRead + work.bytesWritten);
  return mapValues(work, Math.round) as typeof work;
}

const isPartial = ([counted, all]: readonly [number, number]) => counted < all;

export const isScaled = ({ sample }: CountedStep): boolean =>
  isPartial(sample.launches) || isPartial(sample.groups);

/** The one in which it does more. */
export const precisionOf = ({ fp32, fp64 }: Pick<Work, Precision>): Precision =>
  fp64 > fp32 ? 'fp64' : 'fp32';
