import type { LinkKind } from '../../shared/results/links';
import type { ColourMapName, ValueRange } from '../../shared/results/queries';
import type { ViewName } from '../../shared/results/views';
import type { Axis } from '../ui/chart/axis';
import type { RowTarget, ScrollTarget } from '../ui/useRowScroll';
import type { Camera } from './camera';

/** How the user looks at one buffer. It outlasts runs, so any of it may no longer fit the buffer. */
export interface Choice {
  readonly view?: ViewName;
  /** Its view neither follows the other tiles' nor leads them. */
  readonly ownView?: boolean;
  /** The source that was last subtracted from it. */
  readonly minus?: string;
  /** In place of the link that the shapes suggest. */
  readonly link?: { readonly to: string; readonly kind: LinkKind } | 'none';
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
  /** Its row is an element's index, in every view. */
  readonly selection?: RowTarget;
  /** Where the user has scrolled to since the last selection. */
  readonly tableScroll?: ScrollTarget;
  readonly gridScroll?: ScrollTarget & { readonly column: number };
}

export type Choices = Readonly<Record<string, Choice>>;

/** What suits one lane or baseline, and misleads on another. */
export const UNSCALED: Choice = { colourRange: undefined, valueSpan: undefined };

export const selecting = (row: number | undefined): Choice => ({
  selection: row === undefined ? undefined : { row },
  tableScroll: undefined,
  gridScroll: undefined,
});
