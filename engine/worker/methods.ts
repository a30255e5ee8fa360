import { binary } from './binary';
import { describeFile } from '../data/formats';
import { readTrace, writeTrace } from '../trace/methods';
import { bench } from './bench/bench';
import { simulate, sizeUp } from './check/simulate';
import { listHere } from './devices';
import { convertData, layOutJob } from './export';
import { digest } from './digest';
import { retrace } from './guards/retrace';
import { unwritten } from './guards/unwritten';
import { peaks } from './peaks/peaks';
import { build } from './programs';
import { query } from './queries';
import { page } from './results';
import { run } from './run';
import { save } from './save';
import { TUNE_METHODS } from './tune/candidate';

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
