import { containsText } from '../../shared/device/predicates';
import { ErrorCode, parseErrorCode } from '../../shared/opencl/error-codes';
import { explainError, type ErrorExplanation } from '../../shared/opencl/explain';

/**
 * The entries for a number, a name, some words or a line of a log; all of them for no text.
 * Those that match by name come first.
 */
export function searchErrors(text: string): ErrorExplanation[] {
  const exact = parseErrorCode(text);
  if (exact !== undefined && /^\W*\d/.test(text)) return [explainError(exact)];
  const all = [...new Set(Object.values(ErrorCode))].map((code) => explainError(code));
  const words = text.split(/\s+/).filter(Boolean);
  const having = (textOf: (entry: ErrorExplanation) => string) =>
    all.filter((entry) => words.every((word) => containsText(textOf(entry), word)));
  const quoted = (text.match(/\bCL_\w+|(?<!\w)-\d+|\b0xf{6,}\w+/gi) ?? []).map(parseErrorCode);
  const found = new Set([
    ...all.filter(({ code }) => code === exact || quoted.includes(code)),
    ...having(({ name }) => name),
    ...having(({ name, meaning, causes, advice }) =>
      [name, meaning, ...causes, ...advice].join(' '),
    ),
  ]);
  return [...found];
}
