import type { SourceLine } from '../../shared/debug/model';
import {
  addWatch,
  askWatchOverLaunch,
  currentLine,
  findFirstWhere,
  runToLine,
} from '../debug/actions';
import { editCondition, toggleBreakpoint } from '../debug/breakpoints';
import { go, isDebugging, isStale, useDebug, valueOf } from '../debug/store';
import { useDocuments } from '../documents/store';
import { onEachEditor, useEditor } from '../editor/instance';
import { SOURCE_LANGUAGES } from '../editor/languages';
import { modelOf } from '../editor/models';
import { languages, Range, type editor, type Position } from '../editor/monaco';
import type { Command, Feature } from '../feature';
import { STARTS_TASK } from '../tasks/TaskButton';
import { expressionAt } from './expression-at';
import { drawBreakpoints, isSource, listenToGutter } from './gutter';
import { drawStops } from './stop';
import './debug-editor.css';

/** Of the expression at a position, and then of its word alone. */
function rangesAt(model: editor.ITextModel, position: Position): Range[] {
  const word = model.getWordAtPosition(position);
  if (!word || /^\d/.test(word.word)) return [];
  const { lineNumber: line } = position;
  const [start, end] = expressionAt(
    model.getLineContent(line),
    word.startColumn - 1,
    word.endColumn - 1,
  );
  // In a declaration, the brackets hold lengths.
  const declares = /^\s*(?!return|else)(?:\w+\s+)+$/.test(
    model.getLineContent(line).slice(0, start),
  );
  return (declares ? [word.endColumn] : [end + 1, word.endColumn]).map(
    (last) => new Range(line, start + 1, line, last),
  );
}

const hover: languages.HoverProvider = {
  async provideHover(model, position) {
    const { view } = useDebug.getState();
    const { lineNumber: line } = position;
    // In another function the same name is another variable.
    const isInCall =
      view &&
      model === modelOf(currentLine()!.file) &&
      view.lines[0] <= line &&
      line <= view.lines[1];
    if (!isInCall || isStale()) return undefined;
    for (const range of rangesAt(model, position)) {
      const { expression, text, lacking, doubt } = await valueOf(model.getValueInRange(range));
      if (lacking === 'error') continue;
      const contents = [
        { value: `\`\`\`opencl\n${expression} = ${text}\n\`\`\`` },
        ...(doubt ? [{ value: doubt }] : []),
      ];
      return { range, contents };
    }
  },
};

const cursorLine = (): SourceLine => ({
  file: useDocuments.getState().active!,
  line: useEditor.getState().cursor!.line,
});

/** What is selected, or else what the cursor is in. */
function cursorExpression(): string {
  const instance = useEditor.getState().instance!;
  const [model, selection] = [instance.getModel()!, instance.getSelection()!];
  const [range] = selection.isEmpty() ? rangesAt(model, selection.getPosition()) : [selection];
  return range ? model.getValueInRange(range) : '';
}

const inSource = () =>
  !useDocuments.getState().page && isSource(useEditor.getState().instance?.getModel());
const canRecord = () => inSource() && STARTS_TASK.enabled();
const hasValue = () => inSource() && isDebugging() && !!cursorExpression();

const COMMANDS: Command[] = [
  {
    id: 'debug.breakpoint',
    title: 'Toggle Breakpoint',
    key: 'F9',
    enabled: inSource,
    run: () => toggleBreakpoint(cursorLine()),
  },
  {
    id: 'debug.condition',
    title: 'Conditional Breakpoint…',
    key: 'Shift+F9',
    enabled: inSource,
    run: () => editCondition(cursorLine()),
  },
  {
    id: 'debug.toCursor',
    title: 'Run to Cursor',
    key: 'F4',
    inEditor: true,
    enabled: canRecord,
    run: () => runToLine(cursorLine(), false),
  },
  {
    id: 'debug.toCursorBack',
    title: 'Run Backwards to Cursor',
    key: 'Shift+F4',
    inEditor: true,
    enabled: () => inSource() && isDebugging(),
    run: () => runToLine(cursorLine(), true),
  },
  {
    id: 'debug.origin',
    title: 'Go to Where This Was Set',
    inEditor: true,
    enabled: hasValue,
    run: () => go({ kind: 'origin', expression: cursorExpression() }),
  },
  {
    id: 'debug.addWatch',
    title: 'Add to Watches',
    inEditor: true,
    enabled: hasValue,
    run: () => addWatch(cursorExpression()),
  },
  {
    id: 'debug.where',
    title: 'Debug the First Work-item Where…',
    inEditor: true,
    enabled: canRecord,
    run: () => findFirstWhere(cursorLine()),
  },
  {
    id: 'debug.watchLaunch',
    title: 'Watch over the Whole Launch…',
    inEditor: true,
    enabled: canRecord,
    run: () => askWatchOverLaunch(cursorLine(), cursorExpression()),
  },
];

/** The debugger's part in the editor. */
export const feature: Feature = {
  order: 42,
  commands: COMMANDS.map((command) => ({ menu: 'Run', submenu: 'Debug', section: 41, ...command })),
  start() {
    drawBreakpoints();
    languages.registerHoverProvider(SOURCE_LANGUAGES, hover);
    onEachEditor(listenToGutter);
    onEachEditor(drawStops);
  },
};
