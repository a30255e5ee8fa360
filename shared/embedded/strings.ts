import { endOf, tokenize, withoutComments } from '../c/lexer';
import type { Span } from '../c/tree';
import { changeOf, isPrinted, type Built } from './built';
import { HostCode, type Stretch } from './code';
import { piecesOf, STAND_IN, type Literal, type Piece } from './literal';
import { hostLanguageOf } from './names';

/** A piece, and where its text starts in the whole string. */
export interface Run extends Piece {
  readonly start: number;
  /** None for what stands between two literals. */
  readonly literal?: Literal;
}

/** A string of a host file: one literal, or several that the language joins. */
export interface HostString {
  /** What OpenCL would be given. */
  readonly text: string;
  /** With its quotes. */
  readonly span: Span;
  readonly runs: readonly Run[];
  readonly variable?: string;
  /** The host's function that it stands in. */
  readonly owner?: string;
  /** It defines a kernel. One that a macro names is missing from `kernels`. */
  readonly isProgram: boolean;
  readonly kernels: readonly string[];
  readonly built?: Built;
  readonly closed: boolean;
}

const ATTRIBUTES = String.raw`(?:\s*(?:__attribute__\s*\(\([^;{}]{0,200}?\)\)|[A-Z_]\w*\b(?:\([^;{}()]*\))?|inline\b))`;
/** Where a declaration can begin, so not in the middle of a sentence. */
const KERNEL_HEAD = new RegExp(
  String.raw`(?<=(?:^|[;{})\n]|\b(?:[A-Z_][A-Z\d_]*|static|inline))[ \t]{0,200})\b_*(?:kernel|KERNEL)\b${ATTRIBUTES}{0,4}\s*\bvoid\b${ATTRIBUTES}{0,4}?\s*([^\s(;]{1,200}(?:\s*##\s*\w+)*|%\(\w+\)s)\s*\(`,
  'g',
);
const KERNEL_MACRO = /^[ \t]*#[ \t]*define[ \t]+\w+[ \t]+(?:__)?kernel\b/m;
const BODY = /^(?!\s*(?:\.\.\.|…))[^;{}]*\)[^;{}.]*\{(?!\s*(?:\.\.\.|…))/;
const PROSE = /^\s*(?:>>>|[A-Za-z][^;{}()#=]*[\w)][.:?!]\s)/;
const METAL = /metal_stdlib|\[\[\s*(?:buffer|texture|thread_position)/;
const MAX_PARAMETERS_LENGTH = 20_000;

/** Marks of OpenCL C that has no kernel, such as a preamble. */
const LOOKS_LIKE_CODE =
  /^[ \t]*#[ \t]*(?:define|pragma)[ \t]+\w|^[ \t]*(?:typedef|__constant|constant)\s[^;]*;|^[ \t]*(?:\w+[ \t*]+){1,4}\w+\s*\([^;{}]*\)\s*\{/m;

function headsIn(text: string): { name: string; defined: boolean }[] {
  if (!/kernel/i.test(text) || METAL.test(text)) return [];
  const code = withoutComments(text);
  if (PROSE.test(code.slice(0, 1000))) return [];
  return [...code.matchAll(KERNEL_HEAD)].map(({ 0: head, 1: name, index }) => {
    const rest = code.slice(index + head.length, index + head.length + MAX_PARAMETERS_LENGTH);
    return { name: name!, defined: BODY.test(rest) };
  });
}

/** The next literal of the same string, and whether a value of the host's stands before it. */
function continuation(code: HostCode, last: number): { index: number; gap: boolean } | undefined {
  const { tokens, language } = code;
  const inConcat = code.at(tokens[last]!.parent - 1) === 'concat!';
  const joiner = inConcat ? /^,$/ : /^(?:\+|<<)$/;
  const isJoined = joiner.test(code.at(last + 1));
  const fits = (at: number) =>
    isJoined
      ? inConcat || !/^(?:[;,=?:)\]}]|if|else|for|or|and)$/.test(code.at(at))
      : language === 'c' && (code.isName(at) || /^[#(]/.test(code.at(at)));
  let index = last + 1;
  while (index < tokens.length && !tokens[index]!.literal && fits(index)) index = code.next(index);
  const next = tokens[index];
  if (!next?.literal || next.parent !== tokens[last]!.parent) return undefined;
  if (isJoined && !joiner.test(code.at(index - 1))) return undefined;
  return { index, gap: index > last + (isJoined ? 2 : 1) };
}

/** Reads the string that starts at a literal, and notes the literals that it takes. */
function readRuns(code: HostCode, first: number, taken: Set<number>) {
  const runs: Run[] = [];
  let [text, last] = ['', first];
  const add = (piece: Piece, literal?: Literal) => {
    runs.push({ ...piece, start: text.length, literal });
    text += piece.text;
  };
  for (;;) {
    const literal = code.tokens[last]!.literal!;
    taken.add(last);
    for (const piece of piecesOf(code.text, literal)) add(piece, literal);
    const next = continuation(code, last);
    // OpenCL, given a C string, reads no further than its NUL.
    if (!next) return { runs, text: text.split('\0', 1)[0]!, stretch: [first, last] as Stretch };
    if (next.gap) {
      const span = [code.tokens[last + 1]!.start, code.tokens[next.index - 1]!.end] as const;
      add({ text: STAND_IN, span, unknown: 'field' });
    }
    last = next.index;
  }
}

/** The first place in a string whose text only the host knows. */
function gapIn(host: string, text: string, runs: readonly Run[]): Built | undefined {
  const inComment = ({ start }: Run) =>
    [...tokenize(text)].some((t) => t.kind === 'comment' && t.start <= start && start < endOf(t));
  const gap = runs.find((run) => run.unknown === 'field' || (run.unknown && !inComment(run)));
  if (!gap) return undefined;
  const written = host.slice(...gap.span).replace(/^(?:\+|<<|,)\s*|\s*(?:\+|<<|,)$/g, '');
  const shown =
    written.length > 40 || written.includes('\n') ? `${/.{0,40}/.exec(written)![0]}…` : written;
  const reasons = {
    field: gap.literal ? `the f-string fills in ${shown}` : `${shown} stands between its literals`,
    'named character': `only the host's own tables say what ${shown} is`,
  };
  return { reason: reasons[gap.unknown!], span: gap.span, whole: false };
}

/** A docstring, or a string that serves as a comment. */
function isRemark(code: HostCode, [first, last]: Stretch): boolean {
  if (code.language === 'rust') return code.at(first - 2) === 'doc' && code.at(first - 3) === '[';
  const alone = /^[;:]$/.test(code.at(first - 1)) && code.at(last + 1) === ';';
  return code.language === 'python' && (alone || code.at(first - 2) === '__doc__');
}

/** A kernel that is spread over the elements of a list. */
function fragmentAt(code: HostCode, [, last]: Stretch, text: string): Built | undefined {
  const isOpen = !text.includes('{') || text.split('{').length > text.split('}').length;
  const isListed = /^[[{]$/.test(code.at(code.tokens[last]!.parent)) && code.at(last + 1) === ',';
  if (!isOpen || !isListed || !code.tokens[last + 2]?.literal) return undefined;
  const { start, end } = code.tokens[last + 1]!;
  return { reason: 'it is joined from a list of strings', span: [start, end], whole: false };
}

function stringsOf(code: HostCode, wholeFile: boolean): HostString[] {
  const taken = new Set<number>();
  return code.tokens.flatMap((token, first): HostString | [] => {
    if (!token.literal || taken.has(first)) return [];
    const { runs, text, stretch } = readRuns(code, first, taken);
    const heads = headsIn(text);
    const isCode =
      wholeFile || heads.length || KERNEL_MACRO.test(text) || LOOKS_LIKE_CODE.test(text);
    if (!isCode || isRemark(code, stretch) || isPrinted(code, first)) return [];
    const built =
      gapIn(code.text, text, runs) ?? fragmentAt(code, stretch, text) ?? changeOf(code, stretch);
    const kernels = heads.filter(({ defined }) => defined || built).map(({ name }) => name);
    const isWritten = (name: string) =>
      built?.whole !== false || runs.some((run) => !run.unknown && run.text.includes(name));
    const variable = code.variableOf(code.widen(stretch)[0]);
    return {
      text,
      runs,
      built,
      span: [token.start, code.tokens[stretch[1]]!.end],
      variable: variable === undefined ? undefined : code.at(variable),
      owner: code.functionAround(first)?.name,
      isProgram: wholeFile || kernels.length > 0 || KERNEL_MACRO.test(text),
      kernels: [...new Set(kernels)].filter((name) => /^\w+$/.test(name) && isWritten(name)),
      closed: runs.every(({ literal }) => literal?.closed !== false),
    };
  });
}

/** No OpenCL C begins with a string, so such a file is meant to be included into one. */
function beginsWithString(text: string): boolean {
  for (const token of tokenize(text)) {
    if (token.kind !== 'comment' && token.kind !== 'directive') {
      return /^(?:u8)?R?"/.test(text.slice(token.start, token.start + 4));
    }
  }
  return false;
}

function readHost(path: string, text: string): readonly HostString[] | undefined {
  const language = hostLanguageOf(path);
  if (language && language !== 'c') return stringsOf(new HostCode(language, text), false);
  if (beginsWithString(text)) return stringsOf(new HostCode('c', text), true);
  if (!language) return undefined;
  const code = new HostCode('c', text);
  const isKernel = (at: number) => /^(?:__)?kernel$/.test(code.at(at)) && code.isName(at + 1);
  if (code.tokens.some((_, at) => isKernel(at))) return undefined;
  const strings = stringsOf(code, false);
  const isHost =
    strings.some(({ isProgram, variable }) => isProgram || variable) ||
    code.mentionsOf('clCreateProgramWithSource').length > 0;
  return isHost ? strings : undefined;
}

const KEPT_FILES = 16;
const known = new Map<string, { text: string; strings: ReturnType<typeof readHost> }>();

/** The strings of a host file that hold OpenCL C. Nothing for a file that is OpenCL C itself. */
export function stringsIn(path: string, text: string): readonly HostString[] | undefined {
  if (known.get(path)?.text !== text) {
    if (known.size >= KEPT_FILES) known.clear();
    known.set(path, { text, strings: readHost(path, text) });
  }
  return known.get(path)!.strings;
}

export const holdsKernelString = (path: string, text: string): boolean =>
  stringsIn(path, text)?.some(({ isProgram }) => isProgram) ?? false;
