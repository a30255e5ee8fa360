import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import * as z from 'zod';
import { resolveDefines } from '../../../shared/job/params';
import { GPU } from '../../../shared/job/gpu';
import { isJobFile, type Job } from '../../../shared/job/schema';
import { withPlainLineEnds } from '../../../shared/history/diff';
import { relativePath } from '../../../shared/paths';
import { asWarning, problemsOf, type Problem } from '../../../shared/problem';
import { readStored } from '../../../shared/stored';
import type { JobRequest } from '../../../shared/task';
import { configurationSchema, type TuneReport } from '../../../shared/tune/model';
import { gainOf } from '../../../shared/tune/verdict';
import { writeWhole } from '../../data/files';
import type { Engine, LoadedJob } from '../../pipeline';
import { filesOf } from '../../source/assemble';
import { Documents, explainFileErrors } from '../../source/documents';
import { HistoryFolder } from '../history/folder';
import type { Plan } from './plan';
import { roleOfParams } from './param-roles';

const winnerSchema = z.object({
  time: z.iso.datetime(),
  device: z.object({ name: z.string(), platform: z.string(), driverVersion: z.string() }),
  /** A hash of each source and header, by its path from the job's folder. */
  files: z.record(z.string(), z.string()),
  /** A hash of the rest of what was tuned. */
  work: z.string(),
  /** The tuned values, and those that follow from them alone. A local size of 0 is the driver's choice. */
  tuned: configurationSchema,
  /** The params that were neither tuned nor worked out from others. */
  given: configurationSchema,
  /** Those of `given` that a buffer's size follows. */
  sizes: z.array(z.string()),
  /** The macros that follow from `tuned` alone. */
  defines: z.record(z.string(), z.string()),
  medianNs: z.number(),
});
export type Winner = z.infer<typeof winnerSchema>;

const FORMAT = { what: "a search's winner", version: 1, schema: winnerSchema };

const hash = (value: unknown) =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);

/** Beside the job's history, so that they follow a rename as that does. */
const folderOf = (engine: Engine, file: string) =>
  join(new HistoryFolder(engine, file).path, 'winners');

/** What stays the same from one size to another, and when a winner is applied. */
function workOf({ job, file }: LoadedJob, { kernel, options }: JobRequest): string {
  const { steps, defines, programs, link, options: own }: Partial<Job> = isJobFile(file) ? job : {};
  const withoutLocal = (key: string, value: unknown) =>
    key === 'local' && Array.isArray(value) ? undefined : value;
  return hash([JSON.stringify(steps, withoutLocal), defines, programs, link, own, kernel, options]);
}

/** Remembers the best of a search, in place of the last one for that device and those params. */
export function keepWinner(engine: Engine, plan: Plan, report: TuneReport): Problem[] {
  const { best, baselineNs, current } = report;
  if (!best || report.stopped) return [];
  const lost = gainOf(report)?.verdict === 'slower';
  const own = current ?? Object.fromEntries(Object.keys(best.params).map((name) => [name, 0]));
  const chosen = lost ? own : best.params;
  const { job, params } = plan.candidate(lost ? undefined : chosen);
  const { request, device, loaded } = plan;
  const fixed = loaded.followsDevice ? [GPU] : [];
  const roles = roleOfParams(job, Object.keys(chosen), request.set, fixed);
  const pick = <Value>(from: Readonly<Record<string, Value>>, names: readonly string[]) =>
    Object.fromEntries(names.map((name) => [name, from[name]!]));
  const texts = {
    ...Object.fromEntries(plan.files.map(({ path, text }) => [path, text])),
    ...filesOf(loaded),
  };
  const winner: Winner = {
    time: new Date().toISOString(),
    device: { name: device.name, platform: device.platform, driverVersion: device.driverVersion },
    files: Object.fromEntries(
      Object.entries(texts).map(([path, text]) => [
        relativePath(dirname(loaded.file), path),
        hash(withPlainLineEnds(text)),
      ]),
    ),
    work: workOf(loaded, request),
    tuned: { ...chosen, ...pick(params, roles.derived) },
    given: pick(params, roles.given),
    sizes: roles.sizes,
    defines: pick(resolveDefines(job, params), roles.defines),
    medianNs: lost ? baselineNs! : best.medianNs,
  };
  const folder = folderOf(engine, request.file);
  const key = [
    device.name,
    device.platform,
    winner.given,
    request.kernel,
    request.options,
    isJobFile(loaded.file),
  ];
  try {
    explainFileErrors(`Can't keep the winner in ${folder}`, () => {
      mkdirSync(folder, { recursive: true });
      const text = JSON.stringify({ version: FORMAT.version, ...winner });
      writeWhole(join(folder, `${hash(key)}.json`), text);
    });
    return [];
  } catch (error) {
    return problemsOf(error).map(asWarning);
  }
}

/** A job's winners, newest first. The `stale` ones are of other sources, steps or options. */
export function winnersOf(engine: Engine, request: JobRequest, loaded: LoadedJob) {
  const folder = folderOf(engine, request.file);
  const documents = new Documents(request.texts);
  const problems: Problem[] = [];
  const names = existsSync(folder) ? readdirSync(folder) : [];
  const all = names
    .filter((name) => /^\w+\.json$/.test(name))
    .flatMap((name) => {
      try {
        return readStored(documents.read(join(folder, name)), join(folder, name), FORMAT);
      } catch (error) {
        problems.push(...problemsOf(error).map(asWarning));
        return [];
      }
    })
    .sort((a, b) => b.time.localeCompare(a.time));
  const work = workOf(loaded, request);
  const holds = (winner: Winner) =>
    winner.work === work &&
    Object.entries(winner.files).every(([name, digest]) => {
      const path = resolve(dirname(loaded.file), name);
      return documents.has(path) && hash(withPlainLineEnds(documents.read(path))) === digest;
    });
  const winners = all.filter(holds);
  return { winners, stale: all.length - winners.length, problems };
}
