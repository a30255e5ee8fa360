import { create } from 'zustand';
import { hostLanguageOf } from '../../shared/embedded/names';
import { isJobFile } from '../../shared/job/schema';
import { otherThan, type HalfId } from '../documents/halves';
import { getHalf, useDocuments } from '../documents/store';
import { onceDrawn } from '../ui/onceDrawn';
import { isFocusHeld } from '../workbench/focus';
import { lastCursor, noteCursor } from './cursors';
import { showEditorMenu } from './menu';
import { modelOf, rangeOf } from './models';
import { editor } from './monaco';
import { chosenOptions, OPTIONS } from './options';
import { useEditorSettings } from './settings';

type Instance = editor.IStandaloneCodeEditor;

/** The code editor that has the active file, which commands act on. */
export const useEditor = create<{
  readonly instance?: Instance;
  readonly cursor?: { readonly line: number; readonly column: number };
}>(() => ({}));

const instances = new Map<HalfId, Instance>();

export const editorOf = (half: HalfId): Instance | undefined => instances.get(half);

/** Gives the functions that undo it, which are called when the half closes. */
type Attach = (instance: Instance) => readonly (() => void)[] | void;
const attachments: Attach[] = [];

/** For a feature that adds to the code editor of each half. Call it in `start`. */
export const onEachEditor = (attach: Attach): void => void attachments.push(attach);

function reportActive(): void {
  const instance = instances.get(useDocuments.getState().activeHalf);
  const { lineNumber: line, column = 1 } = instance?.getPosition() ?? {};
  const before = line
    ? instance!
        .getModel()!
        .getLineContent(line)
        .slice(0, column - 1)
    : '';
  const cursor = line ? { line, column: [...before].length + 1 } : undefined;
  useEditor.setState({ instance, cursor });
}

type ViewStates = WeakMap<editor.ITextModel, editor.ICodeEditorViewState | null>;

/** Each half has its own place in a file. At first that is where either half was last. */
const lastViews: ViewStates = new WeakMap();

function showActive(instance: Instance, half: HalfId, views: ViewStates): boolean {
  const { active = '' } = getHalf(half);
  const [shown, model] = [instance.getModel(), modelOf(active) ?? null];
  if (shown === model) return false;
  if (shown) for (const map of [views, lastViews]) map.set(shown, instance.saveViewState());
  const other = instances.get(otherThan(half));
  if (model && other?.getModel() === model) lastViews.set(model, other.saveViewState());
  const [view, cursor] = [model && (views.get(model) ?? lastViews.get(model)), lastCursor(active)];
  instance.setModel(model);
  // A job's names and a host's kernels are in quotes, where the editor would otherwise keep quiet.
  const strings = isJobFile(active) || !!hostLanguageOf(active);
  instance.updateOptions({ quickSuggestions: { other: true, comments: false, strings } });
  if (view) instance.restoreViewState(view);
  else if (cursor) {
    instance.setPosition(cursor);
    instance.revealPositionInCenterIfOutsideViewport(cursor, editor.ScrollType.Immediate);
  }
  if (model && !performance.getEntriesByName('editor-ready').length) {
    instance.render();
    performance.mark('editor-ready');
  }
  return true;
}

/** Puts a half's editor into `host`, and gives the function that takes it out again. */
export function mountEditor(host: HTMLElement, half: HalfId): () => void {
  const instance = editor.create(host, { ...OPTIONS, ...chosenOptions() });
  const views: ViewStates = new WeakMap();
  instances.set(half, instance);
  instance.onDidChangeCursorPosition(({ position }) => {
    const { active } = getHalf(half);
    if (active && modelOf(active) === instance.getModel()) noteCursor(active, position);
    reportActive();
  });
  instance.onContextMenu((event) => showEditorMenu(instance, event));
  const attached = attachments.flatMap((attach) => attach(instance) ?? []);

  function takeFocus() {
    const { focused, page } = useDocuments.getState();
    if (focused === half && !page && !isFocusHeld() && !instance.hasWidgetFocus()) instance.focus();
  }
  function begin() {
    if (showActive(instance, half, views)) takeFocus();
    reportActive();
  }
  // A second half has no width yet, and would scroll sideways to show its cursor.
  if (instances.size > 1) onceDrawn(() => (instance.layout(), begin()));
  else begin();

  const following = useDocuments.subscribe((now, before) => {
    // React has yet to take away a half that has closed.
    if (!now.halves.some(({ id }) => id === half)) return;
    const switched = showActive(instance, half, views);
    if (now.active !== before.active || now.activeHalf !== before.activeHalf) reportActive();
    if (switched || now.focused !== before.focused) takeFocus();
    // It can't take the focus until it is drawn again.
    if (before.page && !now.page) onceDrawn(takeFocus);
    const { revealed, focused } = now;
    const model = instance.getModel();
    if (!model || focused !== half || !revealed?.line || revealed === before.revealed) return;
    const range = rangeOf(model, revealed);
    const shown = revealed.select ? range : range.collapseToStart();
    instance.setSelection(shown);
    instance.revealRangeInCenterIfOutsideViewport(shown);
    if (!(isFocusHeld() && document.activeElement!.matches('[role=tree]'))) instance.focus();
  });
  const options = useEditorSettings.subscribe(() => instance.updateOptions(chosenOptions()));
  return () => {
    for (const stop of [following, options, ...attached]) stop();
    const model = instance.getModel();
    if (model) lastViews.set(model, instance.saveViewState());
    instances.delete(half);
    reportActive();
    instance.dispose();
  };
}
