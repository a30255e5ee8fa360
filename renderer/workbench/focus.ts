import { onceDrawn } from '../ui/onceDrawn';
import { showPanel } from './layout';
import { contributions } from './registry';

/** Once React has drawn it. */
export const focusSoon = (selector: string): void =>
  onceDrawn(() => document.querySelector<HTMLElement>(selector)?.focus());

/** Brings a panel to the front, and the keyboard to its tab. */
export function goToPanel(id: string): void {
  showPanel(id);
  const { group } = contributions('panels').find((panel) => panel.id === id)!;
  focusSoon(`[data-side=${group}] > .tab-strip [aria-selected=true]`);
}
