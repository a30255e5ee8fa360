import type { Declared, Source } from '../../../shared/language/model';
import { complete } from './complete';
import { callAt, definition, describe } from './describe';
import { parse } from './scene';

/** What a file defines at its top level. */
function outline(source: Source): Declared[] {
  const top = parse(source).declarations.filter(({ scope, forward }) => !scope && !forward);
  // `typedef struct Body {...} Body;` is one thing.
  const aliased = new Set(
    top.flatMap(({ kind, fields }) => (kind === 'type' && fields ? [fields] : [])),
  );
  return top.filter(({ kind, fields }) => kind !== 'struct' || !aliased.has(fields!));
}

const kernels = (source: Source): { name: string; start: number }[] =>
  outline(source).flatMap(({ name, kind, span }) =>
    kind === 'kernel' ? { name, start: span[0] } : [],
  );

/** All that the editor can ask about OpenCL C. */
export const languageService = { complete, describe, definition, callAt, outline, kernels };
