import { token } from '../../ui/colorScheme';
import { KERNEL_TOKENS } from '../colours';
import { KINDS } from '../kinds';

/** Black or white, whichever stands out more on a colour written as `#rrggbb`. */
function inkOn(colour: string): string {
  const [red, green, blue] = [1, 3, 5].map(
    (at) => (parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2,
  );
  return 0.2126 * red! + 0.7152 * green! + 0.0722 * blue! > 0.18 ? '#06090f' : '#ffffff';
}

/** The design tokens' present values, which a canvas cannot look up itself. */
export function readPalette() {
  const tokens = [...KERNEL_TOKENS, ...Object.values(KINDS).map((kind) => kind.token)];
  return {
    /** By its token, each colour of a bar and of the text on it. */
    bars: new Map(tokens.map((name) => [name, { fill: token(name), ink: inkOn(token(name)) }])),
    background: token('--bg'),
    chrome: token('--bg-chrome'),
    line: token('--border'),
    text: token('--fg'),
    muted: token('--fg-muted'),
    selected: token('--bg-selected'),
    accent: token('--accent'),
    idle: token('--idle'),
    smallFont: `10px ${token('--font-ui')}`,
    font: `${token('--text-small')} ${token('--font-ui')}`,
  };
}

export type Palette = ReturnType<typeof readPalette>;
