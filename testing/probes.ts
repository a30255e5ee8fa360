import { checkJob, readPage, runJob, type Engine } from '../engine';
import type { CheckRequest } from '../shared/check/model';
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
