import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { Option } from 'commander';
import { saveAsExpected } from '../engine';
import { checkWritable, writeWhole } from '../engine/data/files';
import { applyJobEdits } from '../shared/job/edit';
import { parseJob } from '../shared/job/parse';
import { isJobFile } from '../shared/job/schema';
import { fail, isError, problem, problemsOf } from '../shared/problem';
import { expectingFile, refuseFaultyRun, sizesCaveat } from '../shared/results/accept';
import type { JobRequest, RunReport } from '../shared/task';
import { decodeText, withMarkOf } from '../shared/text/utf8';
import type { Session } from './command';
import type { JobOptions } from './job-options';

export const ACCEPT_OPTION = new Option(
  '--accept <buffer>',
  'save the buffer beside the job, and make the job expect it; repeatable',
).argParser((name, names: string[] = []) => [...new Set([...names, name])]);

/** Refuses before it costs a run. */
export function planAccepting(file: string, { set = {}, kernel, options }: JobOptions): void {
  if (!isJobFile(file)) fail('input', '--accept needs a job file to write the expectation to.');
  if (Object.keys(set).length || kernel || options)
    fail('input', '--accept does not go with --set, --kernel or --options, which the job lacks.');
  checkWritable(file);
}

/**
 * The job without its expectations of these buffers, if one of them kept it from giving results,
 * as a file does that is gone or was accepted for other sizes.
 */
export function withoutExpecting(
  { resultId, problems }: RunReport,
  file: string,
  buffers: readonly string[],
): JobRequest['texts'] {
  const atFault = problems.some(
    ({ path }) => path?.[0] === 'expect' && buffers.includes(String(path[1])),
  );
  if (resultId || !atFault) return undefined;
  const edits = buffers.map((buffer) => ({ path: ['expect', buffer], value: undefined }));
  return { [resolve(file)]: applyJobEdits(decodeText(readFileSync(file)), edits) };
}

/** Carries out `--accept`. Gives the report without the mismatches that this settles. */
export async function acceptBuffers(
  report: RunReport,
  file: string,
  buffers: readonly string[],
  { engine, signal }: Session,
) {
  const { resultId } = report;
  const accepted: { buffer: string; file: string }[] = [];
  if (!resultId || !buffers.length) return { report, accepted };
  const problems = [...report.problems];
  try {
    refuseFaultyRun(problems);
    for (const buffer of buffers) {
      const bytes = readFileSync(file);
      if (!isUtf8(bytes))
        fail('input', `${file} is not UTF-8, and rewriting would damage it. Save it as UTF-8.`);
      const [job, text] = [resolve(file), decodeText(bytes)];
      const saved = basename(
        (await saveAsExpected(engine, { resultId, buffer, job }, { signal })).path,
      );
      const parsed = parseJob(text, job).job;
      const edit = expectingFile(parsed, buffer, saved);
      writeWhole(job, withMarkOf(bytes, applyJobEdits(text, [edit])));
      const caveat = !accepted.length && sizesCaveat(parsed);
      if (caveat) problems.push(problem('input', caveat, { severity: 'warning' }));
      accepted.push({ buffer, file: saved });
    }
  } catch (error) {
    problems.push(...problemsOf(error));
  }
  const left = problems.filter(
    ({ mismatch }) => !accepted.some(({ buffer }) => buffer === mismatch?.buffer),
  );
  const status = left.some(isError) ? 'failed' : 'ok';
  return { report: { ...report, problems: left, status } satisfies RunReport, accepted };
}
