import { DEFAULT_TIMEOUT_SECONDS, jobRequestSchema } from '../../shared/task';
import { createPersisted } from '../workbench/persist';
import { RUN } from '../workbench/slices';

/** In seconds; `undefined` for what is no valid timeout. */
export const validTimeout = (value: unknown): number | undefined =>
  jobRequestSchema.shape.timeout.safeParse(value).data;

/** From where the timeout used to be stored. */
function earlierTimeout(): number | undefined {
  try {
    return validTimeout(JSON.parse(localStorage.getItem('clwb.run') ?? '{}').state?.timeout);
  } catch {
    return undefined;
  }
}

export const useRunSettings = createPersisted(RUN, {
  timeout: earlierTimeout() ?? DEFAULT_TIMEOUT_SECONDS,
  guards: true,
});

export const toggleGuards = (): void =>
  useRunSettings.setState(({ guards }) => ({ guards: !guards }));
