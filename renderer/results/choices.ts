import type { ColourMapName, ValueRange } from '../../shared/results/queries';
import type { ViewName } from '../../shared/results/views';
import type { Axis } from '../ui/chart/axis';
import type { Camera } from './camera';

/** What a buffer can be held against, and its name in the window. */
export const BASELINES = { input: 'Input', expected: 'Expected', previous: 'Previous run' };
export type BaselineName = keyof typeof BASELINES;

/** How the user looks at one buffer. It outlasts runs, so any of it may no longer fit the buffer. */
export interface Choice {
  readonly view?: ViewName;
  readonly baseline?: BaselineName;
  readonly lane?: number;
  readonly hex?: boolean;
  /** Of a flat buffer that is shown as a rectangle. */
  readonly rowLength?: number;
  readonly slice?: number;
  readonly colours?: ColourMapName;
  readonly colourRange?: ValueRange;
  readonly alpha?: boolean;
  readonly camera?: Camera;
  /** The indices in the plot. */
  readonly span?: Pick<Axis, 'from' | 'to'>;
  /** The values in the histogram. */
  readonly valueSpan?: Pick<Axis, 'from' | 'to'>;
  readonly logCounts?: boolean;
}

/** What suits one lane or baseline, and misleads on another. */
export const UNSCALED: Choice = { colourRange: undefined, valueSpan: undefined };
