import { describeFile } from '../data/formats';
import { binary } from '../tasks/assembly/worker/methods';
import { bench } from '../tasks/bench/worker/methods';
import { simulate, sizeUp } from '../tasks/check/worker/methods';
import { digest } from '../tasks/compare/worker/methods';
import { convertData, layOutJob } from '../tasks/export/worker/methods';
import { peaks } from '../tasks/peaks/worker/methods';
import { query } from '../tasks/results/worker/queries';
import { save } from '../tasks/results/worker/save';
import { retrace } from '../tasks/run/worker/retrace';
import { run } from '../tasks/run/worker/run';
import { unwritten } from '../tasks/run/worker/unwritten';
import { readTrace, writeTrace } from '../tasks/trace/worker/methods';
import { TUNE_METHODS } from '../tasks/tune/worker/methods';
import { listHere } from './devices';
import { build } from './programs';
import { page } from './results';

/** All that a worker can be asked: `(params, report: (progress) => void) => result`. */
export const METHODS = {
  devices: listHere,
  bench,
  binary,
  build,
  run,
  retrace,
  unwritten,
  sizeUp,
  simulate,
  digest,
  describeFile,
  layOutJob,
  convertData,
  readTrace,
  writeTrace,
  save,
  page,
  peaks,
  query,
  ...TUNE_METHODS,
};

export type MethodName = keyof typeof METHODS;
type Method<Name extends MethodName> = (typeof METHODS)[Name];
export type ParamsOf<Name extends MethodName> = Parameters<Method<Name>>[0];
export type ResultOf<Name extends MethodName> = Awaited<ReturnType<Method<Name>>>;
export type ProgressOf<Name extends MethodName> = Parameters<Method<Name>>[1] extends (
  progress: infer Progress,
) => void
  ? Progress
  : never;
