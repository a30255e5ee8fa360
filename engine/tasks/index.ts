import type { Progress, Request, Response } from '../../shared/ipc/contract';
import type { TaskName } from '../../shared/ipc/tasks';
import type { TaskContext } from '../../shared/task';
import type { Engine } from '../pipeline';
import { assemblyOf } from './assembly/assembly';
import { captureApplication } from './capture/capture';
import { checkJob } from './check/check';
import { compareJob } from './compare/compare';
import { debugJob } from './debug/debug';
import { watchLaunch } from './debug/watch';
import { exportJob } from './export/export';
import { guessJob } from './guess/guess';
import { benchInHistory } from './history/experiment';
import { recorded } from './history/record';
import { compareVersions } from './history/versions';
import { buildForEditor, inspectJob } from './inspect/inspect';
import { inspectOtherStrings } from './inspect/other-strings';
import { findInactive, navigate } from './navigate/navigate';
import { measurePeaks, rememberedPeaks } from './peaks/peaks';
import { profileJob } from './profile/profile';
import { runJob } from './run/run';
import { findKnobs } from './tune/knobs/knobs';
import { planTuning, tuneJob } from './tune/tune';

type Perform<Name extends TaskName> = (
  engine: Engine,
  request: Request<Name>,
  context: TaskContext<Progress<Name>>,
) => Promise<Response<Name>>;

/** The function of each row of `TASKS`. */
export const PERFORM: { readonly [Name in TaskName]: Perform<Name> } = {
  'job.inspect': buildForEditor,
  'job.lint': inspectJob,
  'job.guess': guessJob,
  'strings.inspect': inspectOtherStrings,
  'navigate.ask': navigate,
  'navigate.inactive': findInactive,
  'job.run': recorded(runJob),
  'job.check': checkJob,
  'debug.record': debugJob,
  'debug.watch': watchLaunch,
  'job.compare': compareJob,
  'bench.run': benchInHistory,
  'profile.run': profileJob,
  'history.compare': compareVersions,
  'history.profile': compareVersions,
  'tune.plan': planTuning,
  'tune.knobs': findKnobs,
  'tune.run': tuneJob,
  'peaks.measure': measurePeaks,
  'peaks.remembered': rememberedPeaks,
  'assembly.build': assemblyOf,
  'capture.run': captureApplication,
  'export.write': exportJob,
};
