import { onceDrawn } from '../ui/onceDrawn';
import { dockOf, showPanel } from './layout';

let holds = 0;

/** For work that may put another file in front, and must leave the keyboard where it is. */
export async function keepingFocus<Result>(work: () => Promise<Result>): Promise<Result> {
  holds++;
  try {
    return await work();
  } finally {
    holds--;
  }
}

/** Arrow keys in a row of tabs must go on working there too. */
export const isFocusHeld = (): boolean =>
  !!document.activeElement?.matches(`[role=tab]:focus-visible${holds ? ', [role=tree]' : ''}`);

/** Once React has drawn it. */
export const focusSoon = (selector: string): void =>
  onceDrawn(() => document.querySelector<HTMLElement>(selector)?.focus());

/** Brings a panel to the front, and the keyboard to its tab. */
export function goToPanel(id: string): void {
  showPanel(id);
  focusSoon(`[data-side=${dockOf(id)}] > .tab-strip [aria-selected=true]`);
}
