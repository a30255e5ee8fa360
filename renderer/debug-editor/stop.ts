import type { DebugView } from '../../shared/debug/view';
import { isStale, useDebug } from '../debug/store';
import { useDocuments } from '../documents/store';
import { editorOf } from '../editor/instance';
import { pathOf } from '../editor/models';
import { editor, Range } from '../editor/monaco';

const INLINE_CHARACTERS = 100;

function decorationsOf(
  view: DebugView,
  path: string,
  model: editor.ITextModel,
): editor.IModelDeltaDecoration[] {
  const isHere = ({ file, line }: { file: string; line: number }) =>
    file === path && line <= model.getLineCount();
  const stops = view.frames.flatMap((frame, depth) => {
    if (!isHere(frame) || (depth && depth !== view.frame)) return [];
    const kind = depth ? 'caller' : view.fault ? 'fault' : 'current';
    const options = {
      isWholeLine: true,
      className: `debug-line ${kind}`,
      linesDecorationsClassName: `debug-arrow ${kind}`,
    };
    return { range: new Range(frame.line, 1, frame.line, 1), options };
  });
  const values = view.inline.filter(isHere).map(({ line, text }) => {
    const end = model.getLineMaxColumn(line);
    const content = text.length > INLINE_CHARACTERS ? `${text.slice(0, INLINE_CHARACTERS)}…` : text;
    const after = {
      content,
      inlineClassName: 'debug-inline',
      inlineClassNameAffectsLetterSpacing: true,
      cursorStops: editor.InjectedTextCursorStops.None,
    };
    return { range: new Range(line, end, line, end), options: { after, showIfCollapsed: true } };
  });
  return [...stops, ...values];
}

/** Marks the line of the stop, and puts values at the ends of lines. A stale record's lines may have moved. */
export function drawStops(instance: editor.IStandaloneCodeEditor) {
  const decorations = instance.createDecorationsCollection();
  let revealed = '';
  let stale = false;

  function draw(): void {
    const [{ view }, model] = [useDebug.getState(), instance.getModel()];
    stale = isStale();
    if (!view) revealed = '';
    if (!view || stale || !model) return decorations.clear();
    const path = pathOf(model.uri);
    decorations.set(decorationsOf(view, path, model));
    const { file, line } = view.frames[view.frame]!;
    const place = JSON.stringify([view.at, file, line]);
    if (file !== path || place === revealed) return;
    revealed = place;
    // A half that shows another part of the same file stays there.
    const { active, activeHalf } = useDocuments.getState();
    if (active === path && instance !== editorOf(activeHalf)) return;
    instance.revealLineInCenterIfOutsideViewport(line, editor.ScrollType.Immediate);
  }

  instance.onDidChangeModel(() => queueMicrotask(draw));
  return [
    useDebug.subscribe((now, before) => now.view !== before.view && draw()),
    useDocuments.subscribe(
      () => useDebug.getState().view && stale !== isStale() && queueMicrotask(draw),
    ),
  ];
}
