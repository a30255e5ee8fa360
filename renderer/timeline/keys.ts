import type { KeyboardEvent } from 'react';
import { attempt } from '../workbench/notices';
import { goToSource } from './jump';
import { press, type Direction } from './motion';
import { alignAtSelection } from './pair';
import * as select from './selection';
import { useTimeline } from './store';
import { fit, zoomToSelection } from './view';

export const SEARCH_ID = 'timeline-search';

/** What the Details pane lists while nothing is selected. */
export const KEY_GUIDE = [
  ['W S, wheel', 'Zoom'],
  ['A D, drag', 'Pan'],
  ['0', 'Fit the commands, then the build too'],
  ['F', 'Zoom to the selection'],
  ['Comma, full stop', 'Previous and next on the track'],
  ['Shift+↑ ↓', 'Track above and below'],
  ['[ ]', 'Along a dependency'],
  ['Shift+drag', 'Select a range'],
  ['M, Shift+← →', 'Make the selection a range, widen it'],
  ['/, N', 'Search, next match'],
  ['G, Shift+G', 'Next and previous gap'],
  ['L', 'Align two traces at the selection'],
  ['I', 'Details'],
  ['Enter, Shift+Enter', 'Go to the kernel, the step'],
  ['Esc', 'Clear'],
] as const;

export const KEY_HELP = KEY_GUIDE.map(([keys, what]) => `${what}: ${keys}`).join('; ');

// Keys go by their position, so that WASD keeps its shape on any layout.

const MOTIONS: readonly (readonly [codes: string[], direction: Direction])[] = [
  [['KeyW', 'ArrowUp', 'Equal', 'Shift+Equal', 'NumpadAdd'], { zoom: 1, pan: 0 }],
  [['KeyS', 'ArrowDown', 'Minus', 'NumpadSubtract'], { zoom: -1, pan: 0 }],
  [['KeyA', 'ArrowLeft'], { zoom: 0, pan: -1 }],
  [['KeyD', 'ArrowRight'], { zoom: 0, pan: 1 }],
];

const focusSearch = () => (document.getElementById(SEARCH_ID) as HTMLInputElement).select();

export const focusCanvas = (): void =>
  document.querySelector<HTMLElement>('.timeline-scroller canvas')?.focus();

export function toggleDetails(): void {
  // What has the focus may be about to go.
  focusCanvas();
  useTimeline.setState(({ side }) => ({ side: side === 'details' ? undefined : 'details' }));
}

const ACTIONS: readonly (readonly [codes: string[], act: () => unknown])[] = [
  [['Digit0', 'Numpad0', 'Home'], fit],
  [['KeyF'], () => zoomToSelection()],
  [['Comma'], () => select.stepAlong(-1)],
  [['Period'], () => select.stepAlong(1)],
  [['Shift+ArrowUp'], () => select.stepAcross(-1)],
  [['Shift+ArrowDown'], () => select.stepAcross(1)],
  [['Shift+ArrowLeft'], () => select.extendRange(-1)],
  [['Shift+ArrowRight'], () => select.extendRange(1)],
  [['BracketLeft'], select.stepToAwaited],
  [['BracketRight'], select.stepToDependent],
  [['KeyM'], select.markRange],
  [['Slash', 'Mod+KeyF'], focusSearch],
  [['KeyN'], () => select.stepMatch(1)],
  [['Shift+KeyN'], () => select.stepMatch(-1)],
  [['KeyG'], () => select.stepGap(1)],
  [['Shift+KeyG'], () => select.stepGap(-1)],
  [['KeyL'], alignAtSelection],
  [['KeyI'], toggleDetails],
  [['Enter'], () => goToSource(false)],
  [['Shift+Enter'], () => goToSource(true)],
  [['Escape'], select.clearOne],
];

/** Beyond the canvas, these work a button or scroll a pane. */
const CANVAS_ONLY = /Enter|Arrow|Home/;

/** For a key pressed anywhere in the panel. */
export function navigate(event: KeyboardEvent): void {
  const { target, code, ctrlKey, metaKey, shiftKey } = event;
  // An open tooltip claims Escape, and the event's card is one.
  const taken = event.defaultPrevented && code !== 'Escape';
  if (event.altKey || taken || target instanceof HTMLInputElement) return;
  if (CANVAS_ONLY.test(code) && !(target instanceof HTMLCanvasElement)) return;
  const name = `${ctrlKey || metaKey ? 'Mod+' : ''}${shiftKey ? 'Shift+' : ''}${code}`;
  const motion = MOTIONS.find(([codes]) => codes.includes(name));
  const action = ACTIONS.find(([codes]) => codes.includes(name));
  if (motion || action) event.preventDefault();
  if (motion) press(code, motion[1]);
  if (action) void attempt(action[1]);
}
