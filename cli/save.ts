import { resolve } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import { saveResult } from '../engine';
import { Stopped } from '../engine/supervisor/failures';
import type { SavedData } from '../shared/data/model';
import { formatBytes } from '../shared/format';
import { isError, problem, problemsOf } from '../shared/problem';
import type { Outcome, Session } from './command';
import { splitPair } from './job-options';
import { plain, sections } from './terminal';

export interface Save {
  readonly buffer: string;
  readonly path: string;
}

function collectSave(text: string, saves: readonly Save[] = []): Save[] {
  const [buffer, path] = splitPair(text, 'BUFFER=FILE');
  if (saves.some((save) => resolve(save.path) === resolve(path))) {
    throw new InvalidArgumentError(`${path} is named twice.`);
  }
  return [...saves, { buffer, path }];
}

export const SAVE_OPTION = new Option(
  '--save <buffer=file>',
  'write a buffer as .npy, .npz, .csv, .tsv, .bin or .png; repeatable',
).argParser(collectSave);

/** Carries out `--save`. After a mismatch too, since that is when the buffers are most wanted. */
export async function withBuffersSaved(
  outcome: Outcome,
  { engine, signal }: Session,
  saves: readonly Save[],
  resultId: string | undefined,
): Promise<Outcome> {
  if (!resultId) return { ...outcome, json: { saved: [], ...outcome.json } };
  const problems = [...outcome.report.problems];
  const saved: (SavedData & Save)[] = [];
  let { stopped } = outcome.report;
  for (const save of saves) {
    if (stopped) break;
    try {
      const file = await saveResult(engine, { resultId, ...save }, { signal });
      saved.push({ ...file, ...save });
      if (file.note)
        problems.push(problem('input', `${save.path}: ${file.note}`, { severity: 'warning' }));
    } catch (error) {
      if (error instanceof Stopped) stopped = true;
      else problems.push(...problemsOf(error));
    }
  }
  const status = stopped || problems.some(isError) ? 'failed' : 'ok';
  const lines = saved.map(
    ({ buffer, path, bytes }) => `Saved ${buffer} to ${plain(path)} (${formatBytes(bytes)}).`,
  );
  return {
    report: { ...outcome.report, problems, status, stopped },
    json: { saved, ...outcome.json },
    text: sections(outcome.text, lines.join('\n')),
  };
}
