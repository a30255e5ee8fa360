import { checkJob, readPage, runJob, type Engine } from '../engine';
import { buildJob, frontEndRequest, Task } from '../engine/pipeline';
import { flatten } from '../engine/probes/program/flatten';
import { rewrite, subjectOf } from '../engine/probes/rewrite';
import { checkProbes } from '../engine/tasks/check/native/probes';
import type * as Methods from '../engine/tasks/check/worker/methods';
import type { CheckRequest } from '../shared/check/model';
import { isError } from '../shared/problem';
import { rowsOf } from './native-cases';

/** Runs a job as it is and under the check on the device, and names the buffers that differ. */
export async function withAndWithoutProbes(engine: Engine, request: CheckRequest) {
  const plain = await runJob(engine, request);
  const outputs = plain.buffers.filter(({ output }) => output);
  const contentsIn = async (resultId: string | undefined) => {
    const contents: Buffer[] = [];
    for (const { name: buffer, length } of outputs) {
      const pages: Uint8Array[] = [];
      for (let start = 0; resultId && start < length; start += 4096) {
        const count = Math.min(4096, length - start);
        pages.push((await readPage(engine, { resultId, buffer, start, count })).bytes);
      }
      contents.push(Buffer.concat(pages));
    }
    return contents;
  };
  const expected = await contentsIn(plain.resultId);
  const keep = outputs.map(({ name }) => name);
  const report = await checkJob(engine, { ...request, native: true, keep });
  const actual = await contentsIn(report.resultId);
  return {
    ran: plain.status === 'ok' && outputs.length > 0 ? 'ok' : rowsOf(plain),
    found: rowsOf(report),
    leftOut: report.leftOut,
    differing: keep.filter((_, i) => !expected[i]!.equals(actual[i]!)),
  };
}

export const UNCHANGED = { ran: 'ok', found: [], leftOut: [], differing: [] };

/** Builds all kernels of a source with every probe of Check in them. Gives how many, or the errors. */
export async function buildWithProbes(engine: Engine, request: CheckRequest) {
  const task = new Task(engine, request);
  let kernels: string[] = [];
  const report = await task.report(async () => {
    const { loaded, device, worker, build } = await buildJob(task, { role: 'probes' });
    kernels = build.kernels.map(({ name }) => name);
    const flat = await flatten(engine.frontEnd, [await frontEndRequest(task, loaded, device)]);
    const subject = subjectOf(flat, kernels);
    const programs = [rewrite(subject, checkProbes(subject, device).probes)];
    const asked = { device, plan: { programs, keys: 0 } };
    await worker
      .typed<typeof Methods>()
      .call('buildProbes', asked, { activity: 'building', timeout: 300 });
  });
  return report.status === 'ok' ? kernels.length : report.problems.filter(isError);
}
