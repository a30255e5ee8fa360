import { token, useColorScheme } from '../ui/colorScheme';
import { editor } from './monaco';

/** Light, then dark. */
const SYNTAX = {
  comment: ['5f6877', '919bac'],
  keyword: ['1f55c4', '7fb0ff'],
  'keyword.control': ['9232b8', 'cf9bf5'],
  'keyword.directive': ['9232b8', 'cf9bf5'],
  type: ['0b7285', '5fcfc5'],
  function: ['7a5200', 'e6cf8b'],
  constant: ['b0430f', 'f5a672'],
  number: ['b0430f', 'f5a672'],
  string: ['22763a', '9bd487'],
  key: ['1f55c4', '7fb0ff'],
} as const;

const COLORS = {
  'editor.background': '--bg',
  'editor.foreground': '--fg',
  'editor.lineHighlightBackground': '--bg-hover',
  'editor.wordHighlightBackground': '--bg-hover',
  'editor.wordHighlightBorder': '--border-strong',
  'editor.wordHighlightStrongBackground': '--bg-hover',
  'editor.wordHighlightStrongBorder': '--border-strong',
  'editorLineNumber.foreground': '--fg-muted',
  'editorLineNumber.activeForeground': '--fg',
  'editorIndentGuide.background1': '--border',
  'editorError.foreground': '--error',
  'editorWarning.foreground': '--warning',
  'editorWidget.background': '--bg-raised',
  'editorWidget.border': '--border-strong',
  focusBorder: '--accent',
};

/** The minifier shortens `#ffffff` to `#fff`, which Monaco refuses for the editor's own colours. */
const longHex = (color: string) => (color.length > 5 ? color : color.replace(/\w/g, '$&$&'));

function applyTheme({ dark }: { dark: boolean }): void {
  const name = dark ? 'clwb-dark' : 'clwb-light';
  editor.defineTheme(name, {
    base: dark ? 'vs-dark' : 'vs',
    inherit: true,
    rules: [
      ...Object.entries(SYNTAX).map(([token, pair]) => ({ token, foreground: pair[+dark] })),
      // Or else a name inside a host's string would keep the string's colour.
      { token: 'identifier', foreground: longHex(token('--fg')) },
    ],
    colors: Object.fromEntries(
      Object.entries(COLORS).map(([key, variable]) => [key, longHex(token(variable))]),
    ),
  });
  editor.setTheme(name);
}

export function followColorScheme(): void {
  applyTheme(useColorScheme.getState());
  useColorScheme.subscribe(applyTheme);
}
