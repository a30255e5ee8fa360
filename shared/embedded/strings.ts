import { endOf, tokenize } from '../c/lexer';
import { changeOf, isPrinted, type Built } from './built';
import { HostCode, type Stretch } from './code';
import { piecesOf, STAND_IN, type Literal, type Piece } from './literal';
import { hostLanguageOf } from './names';
import { hostSpan, type Mapped, type Run } from './places';
import { beginsWithString, kernelHeadsIn, looksLikeCode, placeholderIn } from './recognise';

/** A string of a host file: one literal, or several that the language joins. */
export interface HostString extends Mapped {
  readonly variable?: string;
  /** The host's functions and classes that it stands in, innermost first. */
  readonly owners: readonly string[];
  /** It defines a kernel. One that a macro names is missing from `kernels`. */
  readonly isProgram: boolean;
  readonly kernels: readonly string[];
  readonly built?: Built;
  readonly closed: boolean;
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

/** Another file may fill it in. */
function templateAt(string: Mapped): Built | undefined {
  const found = placeholderIn(string.text);
  const reason = found && `it has the placeholder ${string.text.slice(...found)}`;
  return found && { reason: reason!, span: hostSpan(string, found), whole: false };
}

function whyBuilt(code: HostCode, stretch: Stretch, string: Mapped): Built | undefined {
  const { text, runs } = string;
  const found =
    gapIn(code.text, text, runs) ?? fragmentAt(code, stretch, text) ?? changeOf(code, stretch);
  if (found && !found.whole) return found;
  // A kernel that is added line by line is no source by itself.
  const isCut = found && !text.includes('}') && kernelHeadsIn(text).length > 0;
  return isCut ? { ...found, whole: false } : (templateAt(string) ?? found);
}

function stringsOf(code: HostCode, wholeFile: boolean): HostString[] {
  const taken = new Set<number>();
  return code.tokens.flatMap((token, first): HostString | [] => {
    if (!token.literal || taken.has(first)) return [];
    const { runs, text, stretch } = readRuns(code, first, taken);
    if (isRemark(code, stretch)) return [];
    const heads = kernelHeadsIn(text);
    if (!(wholeFile || heads.length || looksLikeCode(text)) || isPrinted(code, first)) return [];
    const string: Mapped = { text, runs, span: [token.start, code.tokens[stretch[1]]!.end] };
    const built = whyBuilt(code, stretch, string);
    const kernels = heads.filter(({ defined }) => defined || built).map(({ name }) => name);
    const isWritten = (name: string) =>
      built?.whole !== false || runs.some((run) => !run.unknown && run.text.includes(name));
    const variable = code.variableOf(code.widen(stretch)[0]);
    return {
      ...string,
      built,
      variable: variable === undefined ? undefined : code.at(variable),
      owners: code.ownersOf(first).map(({ name }) => name),
      isProgram: wholeFile || kernels.length > 0,
      kernels: [...new Set(kernels)].filter((name) => /^\w+$/.test(name) && isWritten(name)),
      closed: runs.every(({ literal }) => literal?.closed !== false),
    };
  });
}

/** OpenCL C has no use for these. */
const HOST_WORDS = ['clCreateProgramWithSource', 'clBuildProgram', 'clGetPlatformIDs', 'std'];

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
    HOST_WORDS.some((word) => code.mentionsOf(word).length > 0);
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
