import { create } from 'zustand';

export interface MenuItem {
  readonly label: string;
  /** Its shortcut. */
  readonly hint?: string;
  readonly checked?: boolean;
  readonly run: () => unknown;
}

/** With a line between one section and the next. */
type Sections = readonly (readonly MenuItem[])[];

export const useMenu = create<{ menu?: { x: number; y: number; sections: Sections } }>(() => ({}));

export function showMenu(at: { clientX: number; clientY: number }, sections: Sections): void {
  const filled = sections.filter((items) => items.length);
  useMenu.setState({ menu: { x: at.clientX, y: at.clientY, sections: filled } });
}

export function showMenuBelow(element: Element, sections: Sections): void {
  const { left, bottom } = element.getBoundingClientRect();
  showMenu({ clientX: left, clientY: bottom }, sections);
}
