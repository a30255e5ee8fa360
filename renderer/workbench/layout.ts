import { create } from 'zustand';
import type { Panel } from '../feature';
import { contributions } from './registry';

/** The id of the view in front, in each place. Absent means the first; `null` a closed sidebar. */
type Layout = Partial<Record<Panel['group'], string>> & { sidebar?: string | null };

export const useLayout = create<Layout>(() => ({}));

export function showPanel(id: string): void {
  const panel = contributions('panels').find((panel) => panel.id === id);
  if (panel) useLayout.setState({ [panel.group]: id });
}

export function isPanelShown(id: string): boolean {
  const { left, right } = useLayout.getState();
  return id === left || id === right;
}

export const showSidebar = (id: string | null): void => useLayout.setState({ sidebar: id });
