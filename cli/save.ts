import { resolve } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import { checkSaveTarget, type Engine, saveResult } from '../engine';
import { Stopped } from '../engine/supervisor/failures';
import type { SavedData } from '../shared/data/model';
import { formatBytes } from '../shared/format';
import { isError, problem, problemsOf } from '../shared/problem';
import type { RunReport } from '../shared/task';
import { didYouMean } from '../shared/text/suggest';
import { plain } from './terminal';

export interface Save {
  readonly buffer: string;
  readonly path: string;
}

function collectSave(text: string, saves: readonly Save[] = []): Save[] {
  const [, buffer, path] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!buffer || !path) throw new InvalidArgumentError('Write it as BUFFER=FILE.');
  if (saves.some((save) => resolve(save.path) === resolve(path))) {
    throw new InvalidArgumentError(`${path} is named twice.`);
  }
  return [...saves, { buffer: buffer.trim(), path }];
}

export const SAVE_OPTION = new Option(
  '--save <buffer=file>',
  'write a buffer as .npy, .csv, .tsv, .bin or .png; repeatable',
).argParser(collectSave);

/** So that a slip in a file's name does not cost a run. */
export const checkSaves = (saves: readonly Save[]): void => saves.forEach(checkSaveTarget);

/** After a mismatch too, since that is when the buffers are most wanted. */
export async function saveBuffers(
  engine: Engine,
  report: RunReport,
  saves: readonly Save[],
  signal: AbortSignal,
): Promise<{ report: RunReport; saved: (SavedData & Save)[] }> {
  const { resultId } = report;
  if (!resultId) return { report, saved: [] };
  const names = report.buffers.map(({ name }) => name);
  const problems = [...report.problems];
  const saved = [];
  for (const save of saves) {
    if (!names.includes(save.buffer)) {
      const help = didYouMean(save.buffer, names) || ` The job has: ${names.join(', ') || 'none'}.`;
      problems.push(problem('input', `There is no buffer "${save.buffer}" to save.${help}`));
      continue;
    }
    try {
      const file = await saveResult(engine, { resultId, ...save }, { signal });
      saved.push({ ...file, ...save });
      if (file.note)
        problems.push(problem('input', `${save.path}: ${file.note}`, { severity: 'warning' }));
    } catch (error) {
      if (error instanceof Stopped)
        return { report: { ...report, status: 'failed', stopped: true }, saved };
      problems.push(...problemsOf(error));
    }
  }
  return {
    report: { ...report, problems, status: problems.some(isError) ? 'failed' : 'ok' },
    saved,
  };
}

export const savedText = (saved: readonly (SavedData & Save)[]): string =>
  saved
    .map(({ buffer, path, bytes }) => `Saved ${buffer} to ${plain(path)} (${formatBytes(bytes)}).`)
    .join('\n');
