import { basename } from 'node:path';
import type { PreviewRequest, TrialRequest } from '../../../shared/data/preview';
import { unlessRefused } from '../../../shared/problem';
import type { TaskContext } from '../../../shared/task';
import { InputFile } from '../../data/files';
import type { Engine } from '../../pipeline';
import { siteOf } from './site';
import type * as Methods from './worker/methods';

const TIMEOUT_SECONDS = 600;
/** To read so few bytes to their end is quicker than to start another worker. */
const QUICK_BYTES = 2 ** 20;

/** A worker of its own reads, as a table must be read to its end. */
const workerOf = (engine: Engine) => engine.worker({}, 'data').typed<typeof Methods>();

function optionsFor(path: string, { signal }: TaskContext<number>) {
  const keepOnAbort = (unlessRefused(() => new InputFile(path).size) ?? 0) < QUICK_BYTES;
  return { signal, keepOnAbort, activity: `reading ${basename(path)}`, timeout: TIMEOUT_SECONDS };
}

/** The three steps of a preview, the quickest first. The first two throw `ProblemError`. */
export function dataPreview(
  engine: Engine,
  request: PreviewRequest,
  context: TaskContext<number> = {},
) {
  const { dataPath } = siteOf(request);
  const [worker, options] = [workerOf(engine), optionsFor(dataPath, context)];
  return {
    dataPath,
    /** Reads the file's beginning. */
    sample: () => worker.call('sampleData', request, options),
    /** Finds its size, which for a table means reading all of it. Its progress is in percent. */
    measure: () =>
      worker.call('measureData', request, {
        ...options,
        onProgress: context.onProgress,
        renewOnProgress: true,
      }),
    /** Reads all of it for a buffer of this type and shape. */
    attempt: (buffer: Pick<TrialRequest, 'type' | 'shape'>) =>
      worker.call('tryData', { ...request, ...buffer }, options),
  };
}
