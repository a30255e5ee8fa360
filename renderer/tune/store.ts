import type * as z from 'zod';
import { create } from 'zustand';
import type { Outcome, TuneProgress, TuneReport } from '../../shared/tune/model';
import { createPersisted } from '../workbench/persist';
import { TUNE } from '../workbench/slices';
import type { Sorting } from './rows';

export const VIEWS = {
  trials: 'Trials',
  progress: 'Best so far',
  heat: 'Heat map',
  parallel: 'Parallel axes',
  space: 'Knobs',
};
export type ViewName = keyof typeof VIEWS;

interface TuneState {
  /** The job that the rest is about. */
  readonly jobPath?: string;
  /** Its saved results, or those of the search as far as it has got. */
  readonly report?: TuneReport;
  /** With unlike devices, the search of each. `report` is one of them. */
  readonly searches?: readonly TuneReport[];
  /** The job as it stands can't be tuned, so the results may not hold. */
  readonly outdated?: boolean;
  /** Present while searching. */
  readonly progress?: Omit<TuneProgress, 'trials'>;
  /** Trials, by their place in the search. */
  readonly selected?: number;
  readonly hovered?: number;
  /** What was last applied: the winner if there is no `trial`. `text` is the job just after. */
  readonly applied?: { readonly trial?: number; readonly before: string; readonly text: string };
  readonly view: ViewName;
  readonly sorting: Sorting;
  /** The table shows the trials that meet this expression, and have this outcome. */
  readonly filter?: string;
  readonly outcome?: Outcome | 'failed';
  /** The names of the heat map's axes, where the user has chosen. */
  readonly heatAxes?: readonly (string | undefined)[];
}

export const useTune = create<TuneState>(() => ({ view: 'trials', sorting: { by: 'time' } }));

export const useTuneSettings = createPersisted<z.output<typeof TUNE.schema>>(TUNE, {});

export const select = (selected: number | undefined): void => useTune.setState({ selected });

export function hover(hovered: number | undefined): void {
  if (hovered !== useTune.getState().hovered) useTune.setState({ hovered });
}

/** The state that shows a report. Of several searches, that of the device on show stays. */
export function stateFor(report: TuneReport | undefined): Pick<TuneState, 'report' | 'searches'> {
  const searches = report?.others && [report, ...report.others];
  const shown = useTune.getState().report?.device?.key;
  return { searches, report: searches?.find(({ device }) => device?.key === shown) ?? report };
}

export const showSearch = (index: number): void =>
  useTune.setState(({ searches }) => ({
    report: searches![index],
    selected: undefined,
    hovered: undefined,
    applied: undefined,
  }));

/** Shows another job's results, or none. */
export const showReport = (jobPath: string | undefined, report: TuneReport | undefined): void =>
  useTune.setState({
    jobPath,
    ...stateFor(report),
    outdated: false,
    selected: undefined,
    hovered: undefined,
  });
