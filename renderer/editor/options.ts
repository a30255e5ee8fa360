import { token } from '../ui/colorScheme';
import type { editor } from './monaco';
import { useEditorSettings } from './settings';

export const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  model: null,
  ariaLabel: 'Code editor',
  automaticLayout: true,
  // Models heed only this spelling, which Monaco's types lack.
  ...{ 'bracketPairColorization.enabled': false },
  // Monaco would choose by the version of Chromium, and only this way is tested.
  editContext: false,
  fixedOverflowWidgets: true,
  hideCursorInOverviewRuler: true,
  lineNumbersMinChars: 4,
  renderFinalNewline: 'on',
  overviewRulerBorder: false,
  padding: { top: 8, bottom: 8 },
  renderLineHighlightOnlyWhenFocus: true,
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, useShadows: false },
  'semanticHighlighting.enabled': true,
};

export const chosenOptions = (settings = useEditorSettings.getState()) =>
  ({
    wordWrap: settings.wordWrap ? 'on' : 'off',
    fontFamily: token('--font-mono'),
    fontSize: settings.fontSize,
    lineHeight: Math.round(settings.fontSize * 1.54),
    tabSize: settings.tabSize,
    insertSpaces: settings.insertSpaces,
    lineNumbers: settings.lineNumbers ? 'on' : 'off',
    renderWhitespace: settings.showWhitespace ? 'all' : 'selection',
    minimap: { enabled: settings.minimap },
  }) satisfies editor.IStandaloneEditorConstructionOptions;
