import { create } from 'zustand';
import { hostLanguageOf } from '../../shared/embedded/names';
import { onMoved } from '../documents/moves';
import { useDocuments } from '../documents/store';
import { token } from '../ui/colorScheme';
import { onceDrawn } from '../ui/onceDrawn';
import { isFocusHeld } from '../workbench/focus';
import { readSlice, storeOften } from '../workbench/persist';
import { CURSORS } from '../workbench/slices';
import { addCommentCommand } from './comment';
import { showEditorMenu } from './menu';
import { modelOf, rangeOf } from './models';
import { editor } from './monaco';
import { useEditorSettings } from './settings';

/** The one code editor, for features that add to it. */
export const useEditor = create<{
  readonly instance?: editor.IStandaloneCodeEditor;
  readonly cursor?: { readonly line: number; readonly column: number };
}>(() => ({}));

export const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  model: null,
  ariaLabel: 'Code editor',
  automaticLayout: true,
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

const viewStates = new WeakMap<editor.ITextModel, editor.ICodeEditorViewState | null>();

/** By path, from one start to the next. Columns are the editor's own. */
let cursors: Record<string, { line: number; column: number }> = {};
onMoved((from, to) => cursors[from] && (cursors[to] = cursors[from]));

function keepCursors(instance: editor.IStandaloneCodeEditor): void {
  cursors = readSlice(CURSORS)?.cursors ?? {};
  const snapshot = () => {
    const { tabs } = useDocuments.getState();
    return {
      cursors: Object.fromEntries(Object.entries(cursors).filter(([path]) => tabs.includes(path))),
    };
  };
  const changed = storeOften(CURSORS, snapshot, { pauseMs: 2000 });
  instance.onDidChangeCursorPosition(({ position: { lineNumber: line, column } }) => {
    const { active } = useDocuments.getState();
    if (!active || modelOf(active) !== instance.getModel()) return;
    cursors[active] = { line, column };
    changed();
  });
}

function reportCursor(instance: editor.IStandaloneCodeEditor): void {
  const { lineNumber: line, column } = instance.getPosition() ?? {};
  const before =
    line &&
    instance
      .getModel()
      ?.getLineContent(line)
      .slice(0, column! - 1);
  useEditor.setState({
    cursor: line ? { line, column: [...(before || '')].length + 1 } : undefined,
  });
}

function takeFocus(instance: editor.IStandaloneCodeEditor): void {
  if (!isFocusHeld()) instance.focus();
}

function showActive(instance: editor.IStandaloneCodeEditor): void {
  const [shown, model] = [instance.getModel(), modelOf(useDocuments.getState().active) ?? null];
  if (shown === model) return;
  if (shown) viewStates.set(shown, instance.saveViewState());
  instance.setModel(model);
  const strings = !!hostLanguageOf(useDocuments.getState().active ?? '');
  instance.updateOptions({ quickSuggestions: { other: true, comments: false, strings } });
  const viewState = model && viewStates.get(model);
  const cursor = cursors[useDocuments.getState().active ?? ''];
  if (viewState) instance.restoreViewState(viewState);
  else if (cursor) {
    const position = { lineNumber: cursor.line, column: cursor.column };
    instance.setPosition(position);
    instance.revealPositionInCenterIfOutsideViewport(position, editor.ScrollType.Immediate);
  }
  reportCursor(instance);
  takeFocus(instance);
  if (model && !performance.getEntriesByName('editor-ready').length) {
    instance.render();
    performance.mark('editor-ready');
  }
}

/** Puts the editor into `host`, and gives the function that takes it out again. */
export function mountEditor(host: HTMLElement): () => void {
  const instance = editor.create(host, { ...OPTIONS, ...chosenOptions() });
  const unfollow = useEditorSettings.subscribe(() => instance.updateOptions(chosenOptions()));
  instance.onDidChangeCursorPosition(() => reportCursor(instance));
  instance.onContextMenu((event) => showEditorMenu(instance, event));
  keepCursors(instance);
  addCommentCommand(instance);
  useEditor.setState({ instance });
  showActive(instance);
  const unsubscribe = useDocuments.subscribe(({ revealed, page }, before) => {
    showActive(instance);
    // It can't take the focus until it is drawn again.
    if (before.page && !page) onceDrawn(() => takeFocus(instance));
    const model = instance.getModel();
    if (!model || !revealed?.line || revealed === before.revealed) return;
    const position = rangeOf(model, revealed).getStartPosition();
    instance.setPosition(position);
    instance.revealPositionInCenterIfOutsideViewport(position);
    instance.focus();
  });
  return () => {
    unsubscribe();
    unfollow();
    instance.dispose();
  };
}
