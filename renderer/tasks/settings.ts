import { CHECK_TIME_FACTOR } from '../../shared/check/model';
import { DEFAULT_TIMEOUT_SECONDS, jobRequestSchema } from '../../shared/task';
import { createPersisted } from '../workbench/persist';
import { numberSetting, tickSetting } from '../workbench/settings';
import { RUN } from '../workbench/slices';

/** In seconds; `undefined` for what is no valid timeout. */
const validTimeout = (value: unknown): number | undefined =>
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

export const TIMEOUT = numberSetting(useRunSettings, 'timeout', {
  title: 'Timeout',
  about: `A run that takes longer than this is ended. Check may take ${CHECK_TIME_FACTOR} times as long.`,
  usual: DEFAULT_TIMEOUT_SECONDS,
  unit: 's',
  schema: RUN.schema.shape.timeout,
  rule: 'The timeout is a number of seconds, above 0 and at most a week.',
});

export const GUARDS = tickSetting(useRunSettings, 'guards', {
  title: 'Guard bands',
  about: 'Run reports writes just outside a buffer, unwritten outputs, and new NaN or Inf.',
});
