import { onceDrawn } from '../ui/onceDrawn';
import { dockOf, isPanelShown, showPanel } from './layout';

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

/** Arrow keys among the editor's tabs must go on working there too. */
export const isFocusHeld = (): boolean =>
  !!document.activeElement?.matches(
    `.editor-tabs [role=tab]:focus-visible${holds ? ', [role=tree]' : ''}`,
  );

const frontTabOf = (dock: string | undefined) =>
  `[data-side=${dock}] > .tab-strip [aria-selected=true]`;

/** Once React has drawn it. */
export const focusSoon = (selector: string): void =>
  onceDrawn(() => document.querySelector<HTMLElement>(selector)?.focus());

/** Brings a panel to the front, and the keyboard to its tab. */
export function goToPanel(id: string): void {
  showPanel(id);
  focusSoon(frontTabOf(dockOf(id)));
}

const isVisible = (element: Element) => element.checkVisibility({ checkVisibilityCSS: true });

/**
 * Call it when the layout has changed and is not drawn yet. If that hides what has the keyboard, it
 * goes to the same panel in its new place, or else to the same dock, or to what fills the window.
 */
export function keepFocusInView(): void {
  const holder = document.activeElement;
  if (!holder?.closest('.workbench-body')) return;
  const { view = '' } = holder.closest<HTMLElement>('[data-view]')?.dataset ?? {};
  const { side } = holder.closest<HTMLElement>('[data-side]')?.dataset ?? {};
  onceDrawn(() => {
    const now = document.activeElement;
    if (now && now !== document.body && isVisible(now)) return;
    [
      frontTabOf(isPanelShown(view) ? dockOf(view) : side),
      '.maximized > .panel-tabs [aria-selected=true]',
      '.editor-half:not(.unfocused) .editor-area :is(.view, [role=textbox])',
    ]
      .flatMap((selector) => [...document.querySelectorAll<HTMLElement>(selector)])
      .find(isVisible)
      ?.focus();
  });
}
