import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isRecord } from '../../../shared/job/json';
import { locateDataFiles, type Engine } from '../../pipeline';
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
function fingerprint(plan: Plan): string {
  const { loaded, device, request, space } = plan;
  const blank = Object.fromEntries(space.axes.map(({ name }) => [name, 0]));
  const job = { ...plan.jobWith(blank), tune: undefined, device: undefined };
  const data = Object.values(locateDataFiles(loaded)).map((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    return [stats?.size, stats?.mtimeMs];
  });
  const set = Object.entries(request.set ?? {}).sort();
  const sources = plan.files.map(({ text }) => text);
  const parts = [
    loaded.file,
    sources,
    data,
    job,
    Object.keys(blank),
    set,
    loaded.spec.options,
    request.kernel,
    device.key,
    device.driverVersion,
  ];
  // A new key lands at the end of its object, and Apply may put it elsewhere.
  const sorted = (_: string, value: unknown) =>
    isRecord(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return createHash('sha256').update(JSON.stringify(parts, sorted)).digest('hex').slice(0, 20);
}

export function journalFor(engine: Engine, plan: Plan): Journal {
  const name = basename(plan.loaded.file).replace(/\W.*/s, '').slice(0, 40);
  return new Journal(join(tuningFolder(engine), `${name}-${fingerprint(plan)}.jsonl`));
}

export const headerFor = ({ loaded, device, expects, current }: Plan): JournalHeader => ({
  version: JOURNAL_VERSION,
  job: loaded.file,
  device: device.name,
  standard: expects ? undefined : current,
});

/** The saved entries that hold for this search. Nothing if the journal is of no use to it. */
export function entriesFor(plan: Plan, journal: Journal): JournalEntry[] | undefined {
  const saved = journal.read();
  if (!saved) return undefined;
  const { current, space, expects, request } = plan;
  const isCurrent = (params: unknown) => isDeepStrictEqual(params, current);
  const agreed = trialsIn(saved.entries).some(
    ({ params, outcome }) => outcome === 'ok' && isCurrent(params),
  );
  if (!expects && !isCurrent(saved.header.standard) && !agreed) return undefined;

  return saved.entries.flatMap((entry): JournalEntry[] => {
    if ('baselineNs' in entry) return isCurrent(entry.params) ? [entry] : [];
    if ('finalists' in entry)
      return [
        {
          finalists: entry.finalists.filter(
            ({ params }) => space.find(params) || isCurrent(params),
          ),
        },
      ];
    const hurried = entry.trial.outcome === 'timeout' && (request.timeout ?? 0) > entry.timeout;
    return !hurried && space.find(entry.trial.params) ? [entry] : [];
  });
}
