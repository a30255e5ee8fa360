import { useMemo } from 'react';
import { token, useColorScheme } from '../colorScheme';

const readPalette = (dark: boolean) => ({
  dark,
  series: [1, 2, 3, 4, 5, 6, 7, 8].map((number) => token(`--chart-${number}`)),
  background: token('--bg'),
  grid: token('--border'),
  axis: token('--border-strong'),
  text: token('--fg'),
  muted: token('--fg-muted'),
  error: token('--error'),
  font: `${token('--text-small')} ${token('--font-ui')}`,
  monoFont: `${token('--text-small')} ${token('--font-mono')}`,
});

export type ChartPalette = ReturnType<typeof readPalette>;

/** The design tokens' present values, which a canvas cannot look up itself. */
export function useChartPalette(): ChartPalette {
  const dark = useColorScheme((state) => state.dark);
  return useMemo(() => readPalette(dark), [dark]);
}
