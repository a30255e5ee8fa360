import { isError, type Problem } from '../../shared/problem';
import { useDocuments } from '../documents/store';
import { useProblems } from '../problems/store';
import { allModels, modelOf, rangeOf } from './models';
import { editor, MarkerSeverity } from './monaco';

function markerOf(model: editor.ITextModel, problem: Problem): editor.IMarkerData {
  const range = rangeOf(model, problem);
  // A missing semicolon is reported past the line's end, where there is nothing to underline.
  const shown = range.isEmpty()
    ? range.setStartPosition(range.startLineNumber, Math.max(1, range.startColumn - 1))
    : range;
  return {
    ...shown,
    severity: isError(problem) ? MarkerSeverity.Error : MarkerSeverity.Warning,
    message: [problem.message, ...(problem.hints ?? [])].join('\n'),
    code: problem.name,
    relatedInformation: problem.related?.flatMap((place) => {
      const other = modelOf(place.file);
      return other ? { ...rangeOf(other, place), resource: other.uri, message: place.message } : [];
    }),
  };
}

/** A race is as much on its second line as on its first. */
function withOtherSide(problem: Problem): Problem[] {
  const [other] = problem.related ?? [];
  if (problem.kind !== 'race' || !other) return [problem];
  const { file, line, column, endColumn } = other;
  if (file === problem.file && line === problem.line && column === problem.column) return [problem];
  return [problem, { ...problem, file, line, column, endColumn, related: undefined }];
}

function drawMarkers(): void {
  const problems = useProblems.getState().problems.flatMap(withOtherSide);
  for (const [path, model] of allModels()) {
    const here = problems.filter(({ file, line }) => file === path && line);
    const markers = here.map((problem) => markerOf(model, problem));
    editor.setModelMarkers(model, 'problems', markers);
  }
}

export function followProblems(): void {
  useProblems.subscribe(drawMarkers);
  useDocuments.subscribe((now, before) => now.tabs !== before.tabs && drawMarkers());
}
