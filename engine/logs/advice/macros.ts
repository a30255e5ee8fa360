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

/** Values for a macro by its name, where 16 would not do. The first match counts. */
const BY_NAME: readonly (readonly [RegExp, number, string])[] = [
  [/^(?:USE|HAS|HAVE|IS|DO|WITH|ENABLE)_|_ENABLED$/, 1, 'Its name is that of a flag'],
  [/RADIUS|HALO|^PAD|^RAD$|^R$/, 2, 'Its name is that of a radius'],
  [
    /(?:FILTER|MASK|KERNEL|WINDOW)_?(?:SIZE|WIDTH|HEIGHT|LEN|DIM|W$|H$)|^KSIZE|TAPS/,
    5,
    "Its name is that of a filter's width",
  ],
  [/PER_|^WPT|^VW|^VEC|UNROLL|CHANNELS/, 4, "Its name is that of a work-item's share"],
  [/BINS|BUCKETS/, 256, 'Its name is that of a number of bins'],
  [
    /^WGS?$|GROUP_?SIZE|WG_?SIZE|LOCAL_?SIZE|THREADS/,
    64,
    "Its name is that of a work-group's size",
  ],
  [/OFFSET/, 0, 'Its name is that of an offset'],
  [/^(?:ALPHA|BETA|GAMMA|OMEGA|DT|EPS\w*)$/, 0.5, 'Its name is that of a factor'],
];

/** Whether the name at `at` is all of a condition, or of one side of `&&` or `||`. */
function isTested({ tokens }: Index, at: number): boolean {
  const [outer, last = '', next = ''] = [at - 2, at - 1, at + 1].map((i) => tokens[i]?.text);
  if (last === '!' || (next === '?' && /^(?:[(,=]|return)$/.test(last))) return true;
  const opens = /^(?:&&|\|\|)$/.test(last) || (last === '(' && (outer === 'if' || next !== ')'));
  return opens && /^(?:&&|\|\||\))$/.test(next);
}

/** A flag or a count, and what says so. */
function numberFor(index: Index, name: string): readonly [number, string] {
  const places = index.places.get(name)!;
  if (places.every((at) => isTested(index, at))) return [1, 'It is only tested, as a flag is'];
  const [, value, reason] = BY_NAME.find(([pattern]) => pattern.test(name)) ?? [];
  if (reason) return [value!, reason];
  const around = (at: number) => `${index.tokens[at - 1]?.text} ${index.tokens[at + 1]?.text}`;
  if (places.some((at) => /<<|>>/.test(around(at).split(' ')[0]!)))
    return [4, 'Numbers are shifted by it'];
  return [
    16,
    places.some((at) => /^(?:\[|<=?) /.test(around(at)))
      ? 'It is used as a count'
      : 'It is used as a number',
  ];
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
  const type = suits && isType ? typeFor(index, name) : undefined;
  const asType = type?.startsWith('int') ? 'the type of an index or of bits' : 'a type';
  const [value, reason] =
    suits && !isType ? numberFor(index, name) : [type, `It is used as ${asType}`];
  if (value === undefined) {
    const hint = `If ${name} comes from a header or from the host, include that or define it. Its value can't be guessed from the way that it is used.`;
    return { hints: [hint] };
  }
  return {
    hints: [
      `If ${name} is a macro that the host sets with -D, define it. ${value} is only a guess at its value. ${reason}.`,
    ],
    fixes: [
      {
        title: `Add it as a define: ${name} = ${value}`,
        reason: `${reason}.`,
        job: [{ path: ['defines', name], value }],
      },
    ],
  };
}
