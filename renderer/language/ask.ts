import type { NavigateReport, NavigateRequest } from '../../shared/language/navigation';
import { isError, type Place } from '../../shared/problem';
import { loadDocument } from '../documents/store';
import { modelOf, pathOf, rangeOf } from '../editor/models';
import type { CancellationToken, editor, IPosition, languages } from '../editor/monaco';
import { callTask } from '../ipc';
import { activeJob } from '../job/active';
import { jobRequest } from '../tasks/request';
import { activeProgram } from './service';

/** Puts a question about the name at a place to the engine, which has Clang read the job. */
export async function askAt(
  model: editor.ITextModel,
  { lineNumber: line, column }: IPosition,
  token: CancellationToken,
  question: Pick<NavigateRequest, 'question' | 'newName'>,
): Promise<NavigateReport> {
  if (!activeJob()) return { status: 'ok', problems: [] };
  const before = model.getLineContent(line).slice(0, column - 1);
  const at = { file: pathOf(model.uri), line, column: [...before].length + 1 };
  const controller = new AbortController();
  token.onCancellationRequested(() => controller.abort());
  return callTask('navigate.ask', { ...jobRequest(), ...question, at }, controller);
}

/** Why a question that the user put has no answer. */
export function whyUnanswered({ problems, name, stopped }: NavigateReport): string | undefined {
  const error = problems.find(isError);
  if (error) return [error.message, ...(error.hints ?? [])].join(' ');
  return name || stopped ? undefined : "The job's program has no name here.";
}

/** Monaco shows and edits a place through its file's model, so each file is read first. */
export async function locationsOf(places: readonly Place[]): Promise<languages.Location[]> {
  // That gives the window leave to read the program's headers.
  await activeProgram();
  for (const file of new Set(places.flatMap(({ file }) => file ?? []))) await loadDocument(file);
  return places.flatMap((place) => {
    const model = modelOf(place.file);
    return model ? { uri: model.uri, range: rangeOf(model, place) } : [];
  });
}
