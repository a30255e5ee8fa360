import type { Place } from '../../shared/problem';
import { difference } from '../../shared/text/difference';
import { editDocument, useDocuments, type TextDocument } from '../documents/store';
import { languageOf } from './languages';
import { editor, Uri, Range } from './monaco';

interface Mirror {
  readonly model: editor.ITextModel;
  /** The document's text when the two last agreed. The model may differ in its line ends. */
  text: string;
  applying?: boolean;
}

const mirrors = new Map<string, Mirror>();

export const modelOf = (path: string | undefined): editor.ITextModel | undefined =>
  mirrors.get(path ?? '')?.model;

export const allModels = (): [path: string, model: editor.ITextModel][] =>
  [...mirrors].map(([path, { model }]) => [path, model]);

export const pathOf = (uri: object | undefined): string =>
  allModels().find(([, model]) => String(model.uri) === String(uri))?.[0] ?? '';

function createMirror({ path, text }: TextDocument): void {
  const model = editor.createModel(text, languageOf(path), Uri.file(path));
  const mirror: Mirror = { model, text };
  mirrors.set(path, mirror);
  model.onDidChangeContent(() => {
    if (mirror.applying) return;
    mirror.text = model.getValue();
    editDocument(path, mirror.text);
  });
}

function applyText(mirror: Mirror, newText: string): void {
  const { model } = mirror;
  const normal = newText.replace(/\r\n?|\n/g, model.getEOL());
  const { start, end, text } = difference(model.getValue(), normal);
  const range = rangeBetween(model, start, end);
  mirror.text = newText;
  mirror.applying = true;
  model.pushStackElement();
  model.pushEditOperations(null, [{ range, text }], () => null);
  model.pushStackElement();
  mirror.applying = false;
}

function synchronize(): void {
  const { documents } = useDocuments.getState();
  for (const [path, { model }] of mirrors) {
    if (documents[path]) continue;
    mirrors.delete(path);
    model.dispose();
  }
  for (const document of Object.values(documents)) {
    const mirror = mirrors.get(document.path);
    if (!mirror) createMirror(document);
    else if (mirror.text !== document.text) applyText(mirror, document.text);
  }
}

/** Gives every document a model, shown or not, so that an edit from a panel can be undone. */
export function mirrorDocuments(): void {
  synchronize();
  useDocuments.subscribe(synchronize);
}

/** Without an end, the word at the place; without a column, the line's text. */
export function rangeOf(model: editor.ITextModel, { line = 1, column, endColumn }: Place): Range {
  const lineNumber = Math.max(1, Math.min(line, model.getLineCount()));
  const characters = [...model.getLineContent(lineNumber)];
  const inUnits = (column: number) => characters.slice(0, column - 1).join('').length + 1;
  const start = column ? inUnits(column) : model.getLineFirstNonWhitespaceColumn(lineNumber) || 1;

  function end() {
    if (!column) return model.getLineMaxColumn(lineNumber);
    if (endColumn) return inUnits(endColumn);
    const word = model.getWordAtPosition({ lineNumber, column: start });
    return Math.max(word?.endColumn ?? 0, inUnits(column + 1));
  }
  return new Range(lineNumber, start, lineNumber, end());
}

export const rangeBetween = (model: editor.ITextModel, start: number, end: number): Range =>
  Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
