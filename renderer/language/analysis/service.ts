import type { Declared, Source } from '../../../shared/language/model';
import { complete } from './complete';
import { callAt, definition, describe } from './describe';
import { globalsOf } from './scene';
import type { Found } from './symbols';

/** With its positions counted from the start of the file. Names of one type still share fields. */
function placed(found: Found, done: Map<unknown, Declared[]>): Declared {
  const { name, kind, signature, section } = found;
  const span = [section.start + found.span[0], section.start + found.span[1]] as const;
  const fields = done.get(found.fields) ?? found.fields?.map((field) => placed(field, done));
  if (fields) done.set(found.fields, fields);
  return { name, kind, signature, offset: section.start + found.offset, span, fields };
}

/** What a file defines at its top level. */
function outline(source: Source): Declared[] {
  const top = globalsOf(source).filter(({ forward }) => !forward);
  // `typedef struct Body {...} Body;` is one thing.
  const aliased = new Set(
    top.flatMap(({ kind, fields }) => (kind === 'type' && fields ? [fields] : [])),
  );
  const done = new Map<unknown, Declared[]>();
  return top
    .filter(({ kind, fields }) => kind !== 'struct' || !aliased.has(fields!))
    .map((found) => placed(found, done));
}

const kernels = (source: Source): { name: string; start: number }[] =>
  globalsOf(source)
    .filter(({ kind, forward }) => kind === 'kernel' && !forward)
    .map(({ name, section, span }) => ({ name, start: section.start + span[0] }));

/** All that the editor can ask about OpenCL C. */
export const languageService = { complete, describe, definition, callAt, outline, kernels };
