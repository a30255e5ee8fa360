import { basename } from 'node:path';
import { tokenize, type Token } from '../../../shared/c/lexer';
import { QUALIFIER } from '../../../shared/c/cursor';
import { nearest } from '../../../shared/text/suggest';
import { BUILTIN_TYPES, builtinType } from '../../../shared/types/builtin';
import { directivesIn } from '../../source/directives';
import type { SourceFile } from '../../source/includes';
import { positionAt } from '../../../shared/text/position';
import type { Advice, ProblemContext } from './rule';

/** What a name would have to stand for, where it is used. */
type Role = 'type' | 'number' | 'other';

const ASSIGNS = /^(?:(?:[-+*/%&|^]|<<|>>)?=|\+\+|--)$/;
const FOR_INTEGERS = /^(?:%|\^|\||~|<<|>>)=?$/;
const BEFORE_A_VALUE = /^(?:return|else|unroll|sizeof)$/;
const BEFORE_AN_IMAGE = /^(?:__)?(?:read_only|write_only|read_write)$/;

interface Index {
  readonly tokens: readonly Token[];
  /** Where each word stands among them. */
  readonly places: ReadonlyMap<string, readonly number[]>;
  /** Where each macro is first defined. */
  readonly defined: ReadonlyMap<string, string>;
}

const indices = new WeakMap<readonly SourceFile[], Index>();

function indexOf(files: readonly SourceFile[]): Index {
  if (indices.has(files)) return indices.get(files)!;
  const defined = new Map<string, string>();
  const tokens = files.flatMap(({ path, text }) => {
    const directives = directivesIn(text);
    // Of the directives, only a macro's body is code. A `;` parts each from what surrounds it.
    let [code, done] = ['', 0];
    for (const { name, operand, start, end } of directives) {
      const [head = '', macro = ''] =
        (name === 'define' && /^(\w+)(?:\([^)]*\))?/.exec(operand)) || [];
      if (macro && !defined.has(macro))
        defined.set(macro, `${basename(path)}:${positionAt(text, start).line}`);
      code += `${text.slice(done, start)}${macro ? `;${operand.slice(head.length)};` : ''}`;
      done = end;
    }
    const all = tokenize(code + text.slice(done), { splitDirectives: true });
    return [...all].filter(({ kind }) => kind !== 'comment');
  });
  const places = new Map<string, number[]>();
  tokens.forEach(({ kind, text }, i) => {
    if (kind === 'word') (places.get(text) ?? places.set(text, []).get(text)!).push(i);
  });
  indices.set(files, { tokens, places, defined });
  return indices.get(files)!;
}

/** Where a macro is first defined, as `file:line`, be that in a dead branch. */
export const definitionOf = (name: string, files: readonly SourceFile[]): string | undefined =>
  indexOf(files).defined.get(name);

/** The index of the name that the type at `at` declares, if it declares one. */
function declaredAfter({ tokens }: Index, at: number): number | undefined {
  do at++;
  while (tokens[at]?.text === '*' || QUALIFIER.test(tokens[at]?.text ?? ''));
  return tokens[at]?.kind === 'word' ? at : undefined;
}

/** Whether the bracket at `at` holds several values, as a vector's literal does. */
function isList(tokens: readonly Token[], at: number): boolean {
  for (let depth = 1; depth && tokens[++at];) {
    const { text } = tokens[at]!;
    if (text === ',' && depth === 1) return true;
    depth += Number(text === '(') - Number(text === ')');
  }
  return false;
}

function roleAt(index: Index, at: number, isType: boolean): Role | undefined {
  const { tokens } = index;
  const [before, after] = [tokens[at - 1], tokens[at + 1]];
  const [last = ';', next = ';'] = [before?.text, after?.text];
  const qualified = QUALIFIER.test(last);
  if (last === '#' || last === '##' || next === '##') return undefined;
  if (/^(?:\.|->)$/.test(last) || /^(?:[.([{]|->)$/.test(next) || ASSIGNS.test(next))
    return 'other';
  const isFormat = last === '(' && tokens[at - 2]?.text === 'printf';
  const isStatement = /^[{;}]$/.test(last) && next === '}' && tokens[at - 2]?.text !== '=';
  if (isFormat || isStatement || BEFORE_AN_IMAGE.test(last)) return 'other';
  if (after?.kind === 'string' || after?.kind === 'number') return 'other';
  if (before?.kind === 'word' && !qualified && !BEFORE_A_VALUE.test(last)) return 'other';
  if (after?.kind === 'word' || ((isType || qualified) && next === '*')) {
    // In `GLOBAL float *x` and `INLINE real twice(` it stands for a qualifier.
    const declared = declaredAfter(index, at);
    if (declared === undefined) return next === '*' ? 'type' : 'other';
    const [name, then] = [tokens[declared]!.text, tokens[declared + 1]];
    const precedesType =
      builtinType(name) || name === 'void' || then?.kind === 'word' || then?.text === '*';
    return precedesType ? 'other' : 'type';
  }
  // As in a cast, `sizeof` or a macro's argument, which take either.
  if (/^[(,;]$/.test(last) && /^[),;]$/.test(next)) {
    const operand = tokens[at + 2];
    const casts =
      last === '(' &&
      next === ')' &&
      tokens[at - 2]?.kind !== 'word' &&
      (operand?.text === '(' || /word|number/.test(operand?.kind ?? ''));
    if (!casts) return undefined;
    return operand!.text === '(' && isList(tokens, at + 2) ? 'other' : 'type';
  }
  return 'number';
}

/** A type that suits the variables declared with `name`. None does if they have members. `real4` is a vector. */
function typeFor(index: Index, name: string): string | undefined {
  const { tokens, places } = index;
  const declared: number[] = [];
  const types = new Set([name]);
  for (const type of types) {
    for (const at of places.get(type)!) {
      const next = declaredAfter(index, at);
      if (next && tokens[at - 1]?.text === 'typedef') types.add(tokens[next]!.text);
      else if (next) declared.push(next);
    }
  }
  let type = 'float';
  for (const variable of new Set(declared.map((at) => tokens[at]!.text))) {
    const isPointer = declared.some(
      (at) => tokens[at]!.text === variable && tokens[at - 1]!.text === '*',
    );
    for (const at of places.get(variable)!) {
      let end = at + 1;
      for (let depth = 0; tokens[end] && (depth || tokens[end]!.text === '['); end++)
        depth += Number(tokens[end]!.text === '[') - Number(tokens[end]!.text === ']');
      const [last = '', next = ''] = [tokens[at - 1]?.text, tokens[end]?.text];
      if (next === '.' || next === '->') return undefined;
      const subscript = !isPointer && last === '[' && next === ']';
      const atomic = /^atom(?:ic)?_/.test(tokens[at - (last === '&' ? 3 : 2)]?.text ?? '');
      if (subscript || atomic || FOR_INTEGERS.test(last) || FOR_INTEGERS.test(next) || next === '&')
        type = 'int';
    }
  }
  return type + (/[a-z](2|3|4|8|16)$/i.exec(name)?.[1] ?? '');
}

/** Offers a define only if one value suits every place where the name stands. */
export function undefinedMacro(name: string, found: ProblemContext): Advice | undefined {
  const { problem, files, unknownTypes, foreign } = found;
  if (foreign) return undefined;
  const index = indexOf(files);
  const definition = definitionOf(name, files);
  if (definition) {
    const hint = `${name} is defined at ${definition}, but not here: that comes later, an #if leaves it out, or it takes arguments.`;
    return { hints: [hint] };
  }
  const roles = new Set(
    index.places.get(name)?.map((at) => roleAt(index, at, unknownTypes.has(name))),
  );
  const isType = unknownTypes.has(name) || roles.has('type');
  const likely =
    /^[A-Z][A-Z\d_]*$/.test(name) ||
    (isType && !/did you mean/.test(problem.message) && !nearest(name, BUILTIN_TYPES.keys()));
  if (!likely || /^CLK?_/.test(name) || /function/.test(problem.message)) return undefined;

  const suits = roles.size > 0 && !roles.has('other') && !(isType && roles.has('number'));
  const value = suits && (isType ? typeFor(index, name) : 16);
  if (!value) {
    const hint = `If ${name} comes from a header or from the host, include that or define it. Its value can't be guessed from the way that it is used.`;
    return { hints: [hint] };
  }
  return {
    hints: [
      `If ${name} is a macro that the host sets with -D, define it. ${value} is only a guess at its value.`,
    ],
    fixes: [
      {
        title: `Add it as a define: ${name} = ${value}`,
        job: [{ path: ['defines', name], value }],
      },
    ],
  };
}
