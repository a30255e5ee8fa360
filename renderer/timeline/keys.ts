import type { KeyboardEvent } from 'react';
import { fit, panBy, selectEvent, stepSelection, zoomBy, zoomToSelection } from './store';

export const ZOOM_STEP = 1.5;
const PAN_STEP = 0.12;

export const KEY_HELP =
  'W and S zoom, A and D pan, comma and full stop select the previous and next command, ' +
  'F zooms to it, and 0 fits the whole run.';

/** By position on the keyboard, so that WASD keeps its shape on any layout. */
const ACTIONS: readonly (readonly [codes: string[], act: (anchor?: number) => void])[] = [
  [['KeyW', 'ArrowUp', 'Equal', 'NumpadAdd'], (anchor) => zoomBy(ZOOM_STEP, anchor)],
  [['KeyS', 'ArrowDown', 'Minus', 'NumpadSubtract'], (anchor) => zoomBy(1 / ZOOM_STEP, anchor)],
  [['KeyA', 'ArrowLeft'], () => panBy(-PAN_STEP)],
  [['KeyD', 'ArrowRight'], () => panBy(PAN_STEP)],
  [['Digit0', 'Numpad0', 'Home'], fit],
  [['KeyF'], zoomToSelection],
  [['Comma'], () => stepSelection(-1)],
  [['Period'], () => stepSelection(1)],
  [['Escape'], () => selectEvent(undefined)],
];

/** `anchor` is where the pointer is, as a share of the plot's width. */
export function navigate(event: KeyboardEvent, anchor?: number): void {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  const action = ACTIONS.find(([codes]) => codes.includes(event.code));
  if (!action) return;
  event.preventDefault();
  action[1](anchor);
}
