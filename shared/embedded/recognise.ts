import { tokenize, withoutComments } from '../c/lexer';
import type { Span } from '../c/tree';

const KERNEL = String.raw`_*(?:kernel|KERNEL)\b`;
/** Where a declaration can begin, so not in the middle of a sentence. */
const AT_A_START = String.raw`(?<=(?:^|[;{})\n]|\b(?:[A-Z_][A-Z\d_]*|static|inline))[ \t]{0,200})`;
const ATTRIBUTE = String.raw`(?:\s*(?:__attribute__\s*\(\([^;{}]{0,200}?\)\)|[A-Z_]\w*\b(?:\([^;{}()]*\))?|inline\b))`;
const NAME = String.raw`%\(\w+\)s|[^\s(;]{1,200}(?:\s*##\s*\w+)*`;
/** Of any return type, so that the compiler gets to say what is wrong with that. */
const KERNEL_HEAD = new RegExp(
  String.raw`\b(?=${KERNEL})${AT_A_START}${KERNEL}${ATTRIBUTE}{0,4}\s*\b[a-z]\w*\b${ATTRIBUTE}{0,4}?\s*(${NAME})\s*\(`,
  'g',
);
/** The host adds the name. */
const CUT_HEAD = /\b__kernel\s+void\s+\w*$/;
const KERNEL_MACRO = /^[ \t]*#[ \t]*define[ \t]+\w+[ \t]+(?:__)?kernel\b/m;
const BODY = /^(?!\s*(?:\.\.\.|\u2026))[^;{}]*\{(?!\s*(?:\.\.\.|\u2026))/;
const PROSE = /^\s*(?:>>>|[A-Za-z][^;{}()#=]*[\w)][.:?!]\s)/;
const METAL = /metal_stdlib|\[\[\s*(?:buffer|texture|thread_position)/;
const MAX_PARAMETERS_LENGTH = 20_000;

/** Marks of OpenCL C that has no kernel, such as a preamble. */
const CODE = new RegExp(
  [
    String.raw`^[ \t]*#(?:[ \t]*(?:define|pragma)|include|if|ifn?def)[ \t]+\S`,
    String.raw`^[ \t]*(?:typedef|struct|enum|__constant|constant)\s[^;]{0,2000};`,
    String.raw`^[ \t]*(?:\w+[ \t*]+){1,4}\w+\s*\([^;{}]{0,2000}\)\s*\{`,
  ].join('|'),
  'm',
);

/** The kernels that a string begins to declare. One that has no body may be only a mention. */
export function kernelHeadsIn(text: string): { name: string; defined: boolean }[] {
  if (!/kernel/i.test(text) || METAL.test(text)) return [];
  const code = withoutComments(text);
  if (PROSE.test(code.slice(0, 1000))) return [];
  const heads = [...code.matchAll(KERNEL_HEAD)].map(({ 0: head, 1: name, index }) => {
    const rest = code.slice(index + head.length, index + head.length + MAX_PARAMETERS_LENGTH);
    return { name: name!, defined: BODY.test(rest) };
  });
  if (CUT_HEAD.test(code.slice(-200))) heads.push({ name: '', defined: false });
  // `#define KERNEL __kernel` alone is a preamble.
  const throughMacro = !heads.length && KERNEL_MACRO.test(code) && /\bvoid\b[^;]*\{/.test(code);
  return throughMacro ? [{ name: '', defined: true }] : heads;
}

export const looksLikeCode = (text: string): boolean => CODE.test(text);

/** What printf, Template, Mako and Jinja fill in, in forms that are never C. */
const PLACEHOLDER = /%\(\w+\)[sdf]\b|(?<=[=(,[+*-][ \t]{0,9})%[sdfiu]\b|\$\{[^}\n]*\}|\{%|<%/;

/** The first placeholder outside comments and C's own strings. */
export function placeholderIn(text: string): Span | undefined {
  if (!PLACEHOLDER.test(text)) return undefined;
  const code = Array.from(tokenize(text, { splitDirectives: true }));
  const prose = code.filter(({ kind }) => kind === 'comment' || kind === 'string');
  for (const { 0: found, index } of text.matchAll(new RegExp(PLACEHOLDER, 'g'))) {
    const hidden = prose.some(({ start, text }) => start <= index && index < start + text.length);
    if (!hidden) return [index, index + found.length];
  }
  return undefined;
}

/** No OpenCL C begins with a string, so such a file is meant to be included into one. */
export function beginsWithString(text: string): boolean {
  for (const token of tokenize(text)) {
    if (token.kind !== 'comment' && token.kind !== 'directive') {
      return /^(?:u8)?R?"/.test(text.slice(token.start, token.start + 4));
    }
  }
  return false;
}
