import {
  defaultView,
  type Sheet,
  sheetOf,
  type ViewName,
  viewsOf,
} from '../../shared/results/views';
import type { Choice } from './choices';
import type { ShownBuffer } from './shown';
import { sourceTitle } from './sources';

/** The user's choice, made to fit the buffer as it is in this run. */
export interface ViewState {
  readonly shown: ShownBuffer;
  readonly choice: Choice;
  readonly view: ViewName;
  readonly lane: number;
  readonly sheet: Sheet;
  readonly slice: number;
}

export function viewStateOf(shown: ShownBuffer, choice: Choice = {}): ViewState {
  const { buffer, lanes } = shown;
  const view = viewsOf(buffer).find((view) => view === choice.view) ?? defaultView(buffer);
  const sheet = sheetOf(buffer, view, choice.rowLength ?? shown.rowLength);
  const lane = Math.min(choice.lane ?? 0, lanes.length - 1);
  return { shown, choice, view, lane, sheet, slice: Math.min(choice.slice ?? 0, sheet.slices - 1) };
}

/** The lanes that are shown together with `lane`, where `size` of them fit. */
export function laneGroup({ shown, lane }: ViewState, size: number): number[] {
  const first = lane - (lane % size);
  return Array.from({ length: Math.min(size, shown.lanes.length - first) }, (_, i) => first + i);
}

/** `grid`, or `grid − input` */
export const nameOf = ({ source, baseline }: ShownBuffer, member?: string | false): string =>
  sourceTitle(source) + (member ? `.${member}` : '') + (baseline ? ` − ${baseline.name}` : '');

/** `grid.x`, or `grid.x − input` */
export const titleOf = ({ shown, lane, view }: ViewState): string =>
  nameOf(shown, view !== 'image' && shown.lanes[lane]!.name);

export const isPicture = (view: ViewName): boolean => view === 'heat' || view === 'image';

/** Tiles of one kind can share a scale. A difference would vanish on the scale of the values. */
export const scaleKindOf = ({ view, shown }: ViewState): string =>
  shown.baseline ? `${view} difference` : view;
