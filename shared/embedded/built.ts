import type { Span } from '../c/tree';
import type { HostCode, Stretch } from './code';

/** Why a string, as it is written, is not the text that the host gives to OpenCL. */
export interface Built {
  /** Follows "This kernel's text is built at run time: ". */
  readonly reason: string;
  readonly span: Span;
  /** It has no gaps, so it can stand as one of a job's sources: the host only adds or replaces. */
  readonly whole: boolean;
}

/** Functions that fill in a template, and which of their arguments it is. */
const TEMPLATE_ARGUMENT = new Map([
  ['Template', 0],
  ['format', 0],
  ['vformat', 0],
  ['StrFormat', 0],
  ['format!', 0],
  ['formatdoc!', 0],
  ['formatcp!', 0],
  ['write!', 1],
  ['writeln!', 1],
  ['sprintf', 1],
  ['asprintf', 1],
  ['snprintf', 2],
  ['sprintf_s', 2],
]);
const FILLS = /^(?:format|format_map|substitute|safe_substitute|render|arg)$/;
const CHANGES =
  /^(?:replacen?|replace_all|regex_replace|subn?|translate|join|append|push_str|insert|insert_str|strn?cat|concat!|concatcp!)$/;
const PRINTS =
  /^(?:e?print(?:ln)?!?|f?printf|f?puts|panic!|cout|cerr|clog|debug!?|info!?|warn(?:ing)?!?|error!?|raise|throw|assert\w*!?|static_assert)$/;

/** It is part of a message for people, not of a program. */
export function isPrinted(code: HostCode, index: number): boolean {
  for (let at = index; at >= 0 && code.at(at) !== '{'; at = code.tokens[at]!.parent) {
    const start = code.startOfItem(at);
    const lead = code.at(start + 1) === '::' ? start + 2 : start;
    if (/^(?:cout|cerr|clog|raise|throw|assert)$/.test(code.at(lead))) return true;
    if (at < index && PRINTS.test(code.at(at - 1))) return true;
  }
  return false;
}

/** What the host does to the string that stands at these tokens, if that changes its text. */
function changeAt(code: HostCode, [first, last]: Stretch): Built | undefined {
  const { tokens, language } = code;
  const built = (index: number, reason: string, whole: boolean): Built => {
    return { reason, whole, span: [tokens[index]!.start, tokens[index]!.end] };
  };
  const method = code.at(last + 1) === '.' ? code.at(last + 2) : '';
  if (code.at(last + 1).startsWith('%')) return built(last + 1, '% fills it in', false);
  if (FILLS.test(method)) return built(last + 2, `${method}() fills it in`, false);

  const call = code.callAround(first);
  const callee = call ? code.at(call.callee) : '';
  const isMethod =
    call && code.tokens[call.callee - 2]?.literal && code.at(call.callee - 1) === '.';
  if (call && TEMPLATE_ARGUMENT.get(callee) === call.position && !isMethod) {
    return built(call.callee, `${callee} fills it in`, false);
  }
  if (CHANGES.test(method)) return built(last + 2, `${method}() changes it`, true);
  if (call && (TEMPLATE_ARGUMENT.has(callee) || FILLS.test(callee) || CHANGES.test(callee))) {
    return built(call.callee, `${callee} makes another text of it`, true);
  }

  for (const [index, beyond] of [
    [first - 1, first - 2],
    [last + 1, last + 2],
  ] as const) {
    const operator = code.at(index);
    if (/^(?:\+=?|<<|%)$/.test(operator) && tokens[beyond]?.kind !== 'number') {
      return built(index, `${operator} joins it to other text`, true);
    }
  }
  if (language === 'python' && code.at(last + 1) === '*')
    return built(last + 1, '* repeats it', false);
  const { parent } = tokens[first]!;
  const inList =
    code.at(first - 1) === ',' || (code.at(last + 1) === ',' && code.at(last + 2) !== '}');
  if (language === 'c' && inList && code.at(parent - 1) === '=' && code.at(parent - 2) === ']') {
    return built(parent, 'it is one of a list of strings that make one program', true);
  }
  if (
    language === 'c' &&
    code.at(first - 1) === '=' &&
    code.at(first - 2) === ']' &&
    /^[1-9]/.test(code.at(first - 3)) &&
    code.at(code.startOfItem(first) + 1) === '['
  ) {
    return built(first - 3, 'it is one of a list of strings that make one program', true);
  }
  if (language === 'python' && /^[({]$/.test(code.at(parent)) && code.at(parent - 1) === '%') {
    return built(parent - 1, '% joins it to other text', true);
  }
  return undefined;
}

/** In C, a macro or an `#include` beside a literal is more of the same string. */
function macroBeside(code: HostCode, [first, last]: Stretch, isLiteral: boolean) {
  const joins = (index: number) =>
    isLiteral
      ? code.isName(index) || (code.at(index) === '#include' && /^[=(,]$/.test(code.at(index - 1)))
      : code.tokens[index]?.kind === 'literal';
  const call = code.at(first - 1) === ')' ? code.previous(first - 1) : first - 1;
  const index = [call, last + 1].find(joins);
  if (code.language !== 'c' || index === undefined) return undefined;
  const { start, end, text } = code.tokens[index]!;
  const reason = `${text || 'the literal beside it'} adds to it`;
  return { reason, whole: true, span: [start, end] } satisfies Built;
}

/** Where a variable that is given a string at `index` still holds it. */
function reachOf(code: HostCode, variable: number, index: number): Stretch {
  const isLocal =
    code.language === 'python'
      ? code.at(variable - 1) !== '.'
      : code.isName(variable - 1) || /^[*&]$/.test(code.at(variable - 1));
  const [first, last] = (isLocal && code.functionAround(index)?.stretch) || [0, Infinity];
  const mentions = code.mentionsOf(code.at(variable)).filter((at) => at >= first && at <= last);
  const others = mentions.filter((at) => at !== variable && code.at(at + 1) === '=');
  // The two sides of an `if` may each give it a text that a later line then changes.
  const replaces = (at: number) =>
    at > index &&
    code.leadsTo(variable, at) &&
    !mentions.some((use) => use > at && code.variableOf(use) === at);
  return [others.length ? index : first, others.find(replaces) ?? last];
}

/** The other places where the value at these tokens turns up, as a variable or a function's result. */
function usesOf(
  code: HostCode,
  [first, last]: Stretch,
  isOrigin: boolean,
  followed: Set<number>,
): Stretch[] {
  const { parent } = code.tokens[first]!;
  const owner = code.functionAround(first)?.stretch;
  const isLast = code.language === 'rust' && owner?.[1] === last + 1;
  const isReturned = owner && (code.at(first - 1) === 'return' || isLast);
  const isValue =
    isOrigin ||
    (code.at(first - 1) === '=' && code.at(last + 1) === ';') ||
    code.at(first - 3) === 'string';
  const holder = isReturned ? owner[0] : isValue ? code.variableOf(first) : undefined;
  if (holder === undefined) {
    // An element is followed as its list or its dictionary is.
    const isCollection =
      parent >= 0 && /^[=(]$/.test(code.at(parent - 1)) && code.at(parent) !== '(';
    return isCollection && /^[,\]}]$/.test(code.at(last + 1))
      ? [[parent, code.next(parent) - 1]]
      : [];
  }
  if (followed.has(holder)) return [];
  followed.add(holder);
  const [from, to] = isReturned ? [0, Infinity] : reachOf(code, holder, first);
  return code.mentionsOf(code.at(holder)).flatMap((at): Stretch[] => {
    if (at < from || at > to || at === holder || (at >= first && at <= last)) return [];
    if (isPrinted(code, at) || isShadowed(code, at, owner)) return [];
    const goesOn = isReturned
      ? code.at(at + 1) === '('
      : code.at(at + 1) === '[' && code.language !== 'c';
    return [[code.startOfPath(at), goesOn ? code.next(at + 1) - 1 : at]];
  });
}

/** Follows a string from where it stands to wherever its value turns up in the file. */
export function changeOf(code: HostCode, string: Stretch): Built | undefined {
  const found: Built[] = [];
  const followed = new Set<number>();
  const pending = [string];
  for (let stretch = pending.shift(); stretch; stretch = pending.shift()) {
    const isOrigin = stretch === string;
    const { literal, start, end } = code.tokens[stretch[0]]!;
    if (literal && !isOrigin) {
      found.push({ reason: 'another string takes it in', whole: true, span: [start, end] });
      continue;
    }
    const widened = code.widen(stretch);
    const change = changeAt(code, widened) ?? macroBeside(code, stretch, isOrigin);
    if (change) found.push(change);
    pending.push(...usesOf(code, widened, isOrigin, followed));
  }
  return found.find(({ whole }) => !whole) ?? found[0];
}

/** The name is a parameter of another function than the one that has the string. */
function isShadowed(code: HostCode, mention: number, own: Stretch | undefined): boolean {
  const around = code.functionAround(mention)?.stretch;
  if (!around || around === own || code.at(mention - 1) === '.') return false;
  const mentions = code.mentionsOf(code.at(mention));
  return mentions.some(
    (at) => code.tokens[at]!.parent === around[0] + 1 && code.at(at - 1) !== '=',
  );
}
