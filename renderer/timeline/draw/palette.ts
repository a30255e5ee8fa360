import type { EventKind } from '../../../shared/trace/events';
import { token } from '../../ui/colorScheme';
import { KINDS } from '../kinds';

/** The design tokens' present values, which a canvas cannot look up itself. */
export function readPalette(dark: boolean) {
  const kinds = Object.entries(KINDS).map(([kind, style]) => [kind, token(style.token)]);
  return {
    kinds: Object.fromEntries(kinds) as Record<EventKind, string>,
    background: token('--bg'),
    chrome: token('--bg-chrome'),
    line: token('--border'),
    text: token('--fg'),
    muted: token('--fg-muted'),
    selected: token('--bg-selected'),
    accent: token('--accent'),
    hatch: token('--border-strong'),
    onBar: dark ? token('--fg-on-accent') : '#06090f',
    smallFont: `10px ${token('--font-ui')}`,
    font: `${token('--text-small')} ${token('--font-ui')}`,
  };
}

export type Palette = ReturnType<typeof readPalette>;
