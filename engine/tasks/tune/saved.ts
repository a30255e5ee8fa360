import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, readdirSync, renameSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { familyOf } from '../../../shared/device/host-name';
import type { ListedDevice } from '../../../shared/device/model';
import { isRecord } from '../../../shared/job/json';
import { locateDataFiles, type Engine } from '../../pipeline';
import { formerNames, type FormerNames } from './former-names';
import { unitsOf } from '../../source/assemble';
import {
  Journal,
  JOURNAL_VERSION,
  trialsIn,
  type JournalEntry,
  type JournalHeader,
} from './journal';
import type { Plan } from './plan';

export const tuningFolder = (engine: Engine): string => join(engine.dataFolder, 'tuning');

/** Stands for all that a result depends on. The tuned values are left out, so Apply loses nothing. */
function fingerprint(plan: Plan, device: ListedDevice, names?: FormerNames): string {
  const { loaded, request, space } = plan;
  const blank = Object.fromEntries(space.axes.map(({ name }) => [name, 0]));
  const job = { ...plan.jobWith(blank), tune: undefined, device: undefined };
  const data = Object.values(locateDataFiles(loaded)).map((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    return [stats?.size, stats?.mtimeMs];
  });
  const set = Object.entries(request.set ?? {}).sort();
  const binaries = unitsOf(loaded).flatMap(({ source }) => source.binary ?? []);
  const sources = [...plan.files.map(({ text }) => text), ...binaries];
  const parts = [
    loaded.file,
    sources,
    data,
    job,
    Object.keys(blank),
    set,
    loaded.spec.options.replace(job.options ?? '', (own) => names?.get(own) ?? own),
    request.kernel,
    device.host ? device.key.replace(device.host, familyOf(device.host)) : device.key,
    device.driverVersion,
  ];
  // A new key lands at the end of its object, and Apply may put it elsewhere.
  const sorted = (_: string, value: unknown) =>
    isRecord(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : (names?.get(value as string) ?? value);
  return createHash('sha256').update(JSON.stringify(parts, sorted)).digest('hex').slice(0, 20);
}

const labelOf = (file: string) => basename(file).replace(/\W.*/s, '').slice(0, 40);

/**
 * The newest that any of the equal devices has. A job that was moved or copied starts from the
 * results that it had under a former name.
 */
export function journalFor(engine: Engine, plan: Plan): Journal {
  const [folder, { file }] = [tuningFolder(engine), plan.loaded];
  const pathFor = (names?: FormerNames, device = plan.device) =>
    join(folder, `${labelOf(names?.get(file) ?? file)}-${fingerprint(plan, device, names)}.jsonl`);
  const writtenAt = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const paths = plan.group.members().map((device) => pathFor(undefined, device));
  const path = paths.sort((a, b) => writtenAt(b) - writtenAt(a))[0]!;
  const former = !existsSync(path) && formerNames(folder, file).find((n) => existsSync(pathFor(n)));
  if (former) {
    const original = former.get(file)!;
    (original !== file && existsSync(original) ? copyFileSync : renameSync)(pathFor(former), path);
  }
  return new Journal(path);
}

/** Whether a search of this job may have been saved. */
export function mayHaveResults(engine: Engine): (file: string) => boolean {
  const folder = tuningFolder(engine);
  const saved = existsSync(folder) ? readdirSync(folder) : [];
  const labels = new Set(saved.map((name) => name.split('-')[0]));
  return (file) => labels.has(labelOf(file)) || formerNames(folder, file).length > 0;
}

export const headerFor = ({ loaded, device, expects, current }: Plan): JournalHeader => ({
  version: JOURNAL_VERSION,
  job: loaded.file,
  device: device.name,
  standard: expects ? undefined : current,
});

/**
 * The saved entries that hold for this search, and the last number that any trial has had. Nothing
 * if the journal is of no use to it.
 */
export function entriesFor(plan: Plan, journal: Journal) {
  const saved = journal.read();
  if (!saved) return undefined;
  const { current, space, expects, request } = plan;
  const isCurrent = (params: unknown) => isDeepStrictEqual(params, current);
  const agreed = trialsIn(saved.entries).some(
    ({ params, outcome }) => outcome === 'ok' && isCurrent(params),
  );
  if (!expects && !isCurrent(saved.header.standard) && !agreed) return undefined;

  const entries = saved.entries.flatMap((entry): JournalEntry[] => {
    if ('baselineNs' in entry) return isCurrent(entry.params) ? [entry] : [];
    if ('finalists' in entry)
      return [
        {
          finalists: entry.finalists.filter(
            ({ params }) => space.find(params) || isCurrent(params),
          ),
          turns:
            entry.turns && space.find(entry.turns.params) && isCurrent(entry.turns.against)
              ? entry.turns
              : undefined,
        },
      ];
    const hurried = entry.trial.outcome === 'timeout' && (request.timeout ?? 0) > entry.timeout;
    return !hurried && space.find(entry.trial.params) ? [entry] : [];
  });
  return { entries, lastNumber: trialsIn(saved.entries).at(-1)?.number ?? 0 };
}
