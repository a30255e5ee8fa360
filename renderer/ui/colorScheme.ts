import { create } from 'zustand';

const query = matchMedia('(prefers-color-scheme: dark)');

/** For what CSS can't restyle, such as a canvas. */
export const useColorScheme = create(() => ({ dark: query.matches }));
query.addEventListener('change', () => useColorScheme.setState({ dark: query.matches }));

/** The present value of a design token: `token('--chart-1')`. */
export const token = (name: string): string =>
  getComputedStyle(document.documentElement).getPropertyValue(name).trim();
