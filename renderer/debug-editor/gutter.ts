import {
  editCondition,
  setBreakpoints,
  toggleBreakpoint,
  useBreakpoints,
  type PlacedBreakpoint,
} from '../debug/breakpoints';
import { useDebug } from '../debug/store';
import { useDocuments } from '../documents/store';
import { SOURCE_LANGUAGES } from '../editor/languages';
import { allModels, pathOf } from '../editor/models';
import { editor, Range } from '../editor/monaco';

/** The decorations of each model's breakpoints, which follow its edits. */
const drawn = new WeakMap<editor.ITextModel, Map<string, PlacedBreakpoint>>();

export const isSource = (model: editor.ITextModel | null | undefined): boolean =>
  SOURCE_LANGUAGES.includes(model?.getLanguageId() ?? '');

function decorationOf(
  model: editor.ITextModel,
  breakpoint: PlacedBreakpoint,
): editor.IModelDeltaDecoration {
  const { view, breakpoints } = useDebug.getState();
  const { condition } = breakpoint;
  const problem = view?.breakpoints[breakpoints.indexOf(breakpoint)]?.problem;
  const line = Math.min(breakpoint.line, model.getLineCount());
  const column = model.getLineFirstNonWhitespaceColumn(line) || 1;
  const said = [condition && `Only where ${condition}`, problem].filter(Boolean);
  return {
    range: new Range(line, column, line, column + 1),
    options: {
      glyphMarginClassName: `debug-breakpoint ${condition ? 'conditional' : ''} ${problem ? 'unreached' : ''}`,
      glyphMarginHoverMessage: said.map((text) => ({ value: text!.replace(/[^\w\s]/g, '\\$&') })),
      stickiness: editor.TrackedRangeStickiness.NeverGrowsWhenTypingAtEdges,
    },
  };
}

function followEdits(file: string, model: editor.ITextModel): void {
  const own = [...drawn.get(model)!];
  const moved = own.map(([id, breakpoint]) => ({
    ...breakpoint,
    line: model.getDecorationRange(id)!.startLineNumber,
  }));
  if (moved.every(({ line }, i) => line === own[i]![1].line)) return;
  setBreakpoints([...useBreakpoints.getState().filter((one) => one.file !== file), ...moved]);
}

function draw(): void {
  for (const [path, model] of allModels()) {
    const own = useBreakpoints.getState().filter(({ file }) => file === path);
    const before = drawn.get(model);
    if (!before && !own.length) continue;
    // Monaco allows no change of decorations while it tells of an edit.
    if (!before)
      model.onDidChangeContent(() =>
        queueMicrotask(() => model.isDisposed() || followEdits(path, model)),
      );
    const ids = model.deltaDecorations(
      [...(before?.keys() ?? [])],
      own.map((one) => decorationOf(model, one)),
    );
    drawn.set(model, new Map(ids.map((id, i) => [id, own[i]!])));
  }
}

export function drawBreakpoints(): void {
  useBreakpoints.subscribe(draw);
  useDebug.subscribe((now, before) => now.view !== before.view && draw());
  useDocuments.subscribe((now, before) => now.tabs !== before.tabs && draw());
}

/** A click in the margin sets a breakpoint or removes it. A right click asks for its condition. */
export function listenToGutter(instance: editor.IStandaloneCodeEditor): void {
  const hint = instance.createDecorationsCollection();
  const lineAt = ({ target }: editor.IEditorMouseEvent) =>
    target.type === editor.MouseTargetType.GUTTER_GLYPH_MARGIN && !target.detail.isAfterLines
      ? target.position.lineNumber
      : undefined;
  const showMargin = () => instance.updateOptions({ glyphMargin: isSource(instance.getModel()) });
  showMargin();
  instance.onDidChangeModel(showMargin);
  instance.onMouseDown((mouse) => {
    const [line, file] = [lineAt(mouse), pathOf(instance.getModel()?.uri)];
    if (!line || !file) return;
    if (mouse.event.rightButton) void editCondition({ file, line });
    else toggleBreakpoint({ file, line });
  });
  instance.onMouseMove((mouse) => {
    const line = lineAt(mouse);
    if (line)
      hint.set([
        {
          range: new Range(line, 1, line, 1),
          options: { glyphMarginClassName: 'debug-breakpoint-hint' },
        },
      ]);
    else if (hint.length) hint.clear();
  });
  instance.onMouseLeave(() => hint.clear());
}
