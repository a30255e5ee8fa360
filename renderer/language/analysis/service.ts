import { escapeFor } from '../../../shared/embedded/literal';
import { stringAt } from '../../../shared/embedded/places';
import type { Completion, Declared, Query, Source } from '../../../shared/language/model';
import type { Place } from '../../../shared/problem';
import { complete } from './complete';
import { callAt, definition, describe } from './describe';
import { codeIn, colours, placeInFile, queryInCode, spanInFile, type Code } from './embedded';
import { globalsOf } from './scene';
import type { Found } from './symbols';

/** With its positions counted from the start of the file. Names of one type still share fields. */
function placed(code: Code, found: Found, done: Map<unknown, Declared[]>): Declared {
  const { name, kind, signature, section } = found;
  const span = spanInFile(code, [section.start + found.span[0], section.start + found.span[1]]);
  const [offset] = spanInFile(code, [section.start + found.offset, 0]);
  const fields = done.get(found.fields) ?? found.fields?.map((field) => placed(code, field, done));
  if (fields) done.set(found.fields, fields);
  return { name, kind, signature, offset, span, fields };
}

/** What a file defines at its top level. */
function outline(code: Code): Declared[] {
  const top = globalsOf(code).filter(({ forward }) => !forward);
  // `typedef struct Body {...} Body;` is one thing.
  const aliased = new Set(
    top.flatMap(({ kind, fields }) => (kind === 'type' && fields ? [fields] : [])),
  );
  const done = new Map<unknown, Declared[]>();
  return top
    .filter(({ kind, fields }) => kind !== 'struct' || !aliased.has(fields!))
    .map((found) => placed(code, found, done));
}

const kernels = (source: Source) =>
  codeIn(source).flatMap((code) =>
    globalsOf(code)
      .filter(({ kind, forward }) => kind === 'kernel' && !forward)
      .map(({ name, section, span }) => {
        const [start] = spanInFile(code, [section.start + span[0], section.start + span[1]]);
        return { name, start, built: code.string?.built };
      }),
  );

/** A snippet is offered only in a literal that takes it as it is. */
function completeAt(query: Query, typed = ''): Completion[] {
  const inCode = queryInCode(query);
  const literal = inCode?.string && stringAt([inCode.string], query.offset)?.literal;
  const fits = ({ snippet }: Completion) =>
    !snippet || !literal || escapeFor(literal, snippet) === snippet;
  return inCode ? complete(inCode, typed).filter(fits) : [];
}

function definitionAt(query: Query): Place | undefined {
  const inCode = queryInCode(query);
  const place = inCode && definition(inCode);
  return place && placeInFile(place, [inCode, ...inCode.others]);
}

/** Asks of the OpenCL C at a place, be that a file or a string in one. */
const inCode =
  <Rest extends unknown[], Answer>(ask: (query: Query, ...rest: Rest) => Answer) =>
  (query: Query, ...rest: Rest) => {
    const inner = queryInCode(query);
    return inner && ask(inner, ...rest);
  };

/** All that the editor can ask about OpenCL C. */
export const languageService = {
  complete: completeAt,
  describe: inCode(describe),
  definition: definitionAt,
  callAt: inCode(callAt),
  outline: (source: Source) => codeIn(source).flatMap(outline),
  kernels,
  colours,
};
