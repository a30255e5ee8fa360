import type { DebugView } from '../../shared/debug/view';
import { isStale, useDebug } from '../debug/store';
import { useDocuments } from '../documents/store';
import { modelOf } from '../editor/models';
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
export function drawStops(instance: editor.IStandaloneCodeEditor): void {
  const decorations = instance.createDecorationsCollection();
  let revealed = '';
  let stale = false;

  function draw(): void {
    const [{ view }, { active = '' }] = [useDebug.getState(), useDocuments.getState()];
    const model = modelOf(active);
    stale = isStale();
    if (!view) revealed = '';
    if (!view || stale || !model || model !== instance.getModel()) return decorations.clear();
    decorations.set(decorationsOf(view, active, model));
    const { file, line } = view.frames[view.frame]!;
    const place = JSON.stringify([view.at, file, line]);
    if (file !== active || place === revealed) return;
    revealed = place;
    instance.revealLineInCenterIfOutsideViewport(line, editor.ScrollType.Immediate);
  }

  useDebug.subscribe((now, before) => now.view !== before.view && draw());
  useDocuments.subscribe(
    () => useDebug.getState().view && stale !== isStale() && queueMicrotask(draw),
  );
  instance.onDidChangeModel(() => queueMicrotask(draw));
}
