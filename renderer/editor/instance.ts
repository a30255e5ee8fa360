import { create } from 'zustand';
import { useDocuments } from '../documents/store';
import { token } from '../ui/colorScheme';
import { modelOf, rangeOf } from './models';
import { editor } from './monaco';

/** The one code editor, for features that add to it. */
export const useEditor = create<{
  readonly instance?: editor.IStandaloneCodeEditor;
  readonly cursor?: { readonly line: number; readonly column: number };
}>(() => ({}));

const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  model: null,
  ariaLabel: 'Code editor',
  automaticLayout: true,
  fixedOverflowWidgets: true,
  fontSize: 13,
  hideCursorInOverviewRuler: true,
  lineHeight: 20,
  lineNumbersMinChars: 4,
  minimap: { enabled: false },
  overviewRulerBorder: false,
  padding: { top: 8, bottom: 8 },
  renderLineHighlightOnlyWhenFocus: true,
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, useShadows: false },
  tabSize: 2,
};

const viewStates = new WeakMap<editor.ITextModel, editor.ICodeEditorViewState | null>();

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

function showActive(instance: editor.IStandaloneCodeEditor): void {
  const [shown, model] = [instance.getModel(), modelOf(useDocuments.getState().active) ?? null];
  if (shown === model) return;
  if (shown) viewStates.set(shown, instance.saveViewState());
  instance.setModel(model);
  instance.restoreViewState((model && viewStates.get(model)) ?? null);
  reportCursor(instance);
  // Arrow keys in the row of tabs must go on working there.
  if (!document.activeElement?.matches('[role=tab]:focus-visible')) instance.focus();
  if (model && !performance.getEntriesByName('editor-ready').length) {
    instance.render();
    performance.mark('editor-ready');
  }
}

/** Puts the editor into `host`, and gives the function that takes it out again. */
export function mountEditor(host: HTMLElement): () => void {
  const instance = editor.create(host, { ...OPTIONS, fontFamily: token('--font-mono') });
  instance.onDidChangeCursorPosition(() => reportCursor(instance));
  useEditor.setState({ instance });
  showActive(instance);
  const unsubscribe = useDocuments.subscribe(({ revealed }, before) => {
    showActive(instance);
    const model = instance.getModel();
    if (!model || !revealed?.line || revealed === before.revealed) return;
    const position = rangeOf(model, revealed).getStartPosition();
    instance.setPosition(position);
    instance.revealPositionInCenterIfOutsideViewport(position);
    instance.focus();
  });
  return () => {
    unsubscribe();
    instance.dispose();
  };
}
