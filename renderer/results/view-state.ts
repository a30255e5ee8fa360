import type { Summary } from '../../shared/results/queries';
import {
  defaultView,
  type Sheet,
  sheetOf,
  type ViewName,
  viewsOf,
} from '../../shared/results/views';
import type { Choice } from './choices';
import type { ShownBuffer } from './shown';

/** The user's choice, made to fit the buffer as it is in this run. */
export interface ViewState {
  readonly shown: ShownBuffer;
  readonly choice: Choice;
  readonly view: ViewName;
  readonly lane: number;
  readonly sheet: Sheet;
  readonly slice: number;
}

export interface ViewProps extends ViewState {
  /** Of the lanes around `lane`, by lane. They may still be those of the run before. */
  readonly summaries?: { readonly current: boolean; readonly of: ReadonlyMap<number, Summary> };
}

export function viewStateOf(
  shown: ShownBuffer,
  choices: Readonly<Record<string, Choice>>,
): ViewState {
  const { buffer, lanes, key } = shown;
  const choice = choices[key] ?? {};
  const view = viewsOf(buffer).find((view) => view === choice.view) ?? defaultView(buffer);
  const sheet = sheetOf(buffer, view, choice.rowLength);
  const lane = Math.min(choice.lane ?? 0, lanes.length - 1);
  return { shown, choice, view, lane, sheet, slice: Math.min(choice.slice ?? 0, sheet.slices - 1) };
}

/** The lanes that are shown together with `lane`, where `size` of them fit. */
export function laneGroup({ shown, lane }: ViewState, size: number): number[] {
  const first = lane - (lane % size);
  return Array.from({ length: Math.min(size, shown.lanes.length - first) }, (_, i) => first + i);
}

/** `grid.x`, or `grid.x − input` */
export function titleOf({ shown: { buffer, lanes, baseline }, lane, view }: ViewState): string {
  const member = view !== 'image' && lanes[lane]!.name;
  return buffer.name + (member ? `.${member}` : '') + (baseline ? ` − ${baseline.name}` : '');
}
