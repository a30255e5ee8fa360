import { withoutComments } from '../../../../shared/c/lexer';
import { Expander } from '../../../../shared/c/macros';
import { positionAt } from '../../../../shared/text/position';
import type { AssembledProgram } from '../../../source/assemble';
import { directivesIn, type Directive } from '../../../source/directives';
import { splitLines, type Origin } from '../../../source/source-map';
import { integerOf, parseValue } from './integers';

/** `undefined` where only the driver's compiler can tell. */
type Truth = boolean | undefined;

/** A text that the compiler reads. */
interface Sheet {
  readonly text: string;
  /** `defines` and `options` are lines that the job's keys of those names make. */
  readonly from: 'defines' | 'options' | 'source';
  locate(offset: number): Origin | undefined;
}

/** A `#define` that the compiler may come to. */
export interface Definition {
  readonly name: string;
  /** All that follows the name. */
  readonly body: string;
  /** The compiler comes to it, whatever the device and the `free` macros are. */
  readonly certain: boolean;
  readonly sheet: Sheet;
  /** From an `#undef` of the name just before it, if there is one. */
  readonly start: number;
  readonly directive: Directive;
  /** It stands in an `#ifndef` of its own name. */
  readonly guarded: boolean;
  /** It replaces the job's value, which the code before it has used. */
  readonly late: boolean;
}

interface Branching {
  readonly outer: Truth;
  /** Whether one of its branches so far is taken. */
  taken: Truth;
  /** The macro that this branch needs to be undefined. */
  lacking?: string;
}

/** Names that a driver or the language may have defined. */
const MAYBE_BUILT_IN =
  /^(?:[_a-z]|CLK?_|FP_|M_|FLT_|DBL_|HALF_|POCL|LLVM|CLANG|HUGE_|ATOMIC_|(?:NULL|NAN|INFINITY|MAXFLOAT|CHAR_BIT|U?(?:S?CHAR|SHRT|INT|LONG)_M(?:AX|IN))$)/;
const DEFINED = /\bdefined\b\s*(?:\(\s*([\w$]+)\s*\)|([\w$]+))/g;
const LACKING = /^!\s*defined\b[\s(]*([\w$]+)[\s)]*$/;
const MOST = { depth: 32, includes: 2000 };

const wordsIn = (code: string): string[] => code.match(/[\p{ID_Continue}$]+/gu) ?? [];
const both = (a: Truth, b: Truth): Truth => (a === false || b === false ? false : a && b);
const not = (a: Truth): Truth => (a === undefined ? a : !a);

function conditionOf({ name, operand }: Directive): string {
  if (name === 'else') return '1';
  return name.endsWith('def') ? `${name.endsWith('ndef') ? '!' : ''}defined ${operand}` : operand;
}

/**
 * One unit of a program as the preprocessor goes through it, with no compiler. Where it can't
 * decide an `#if`, it counts both sides.
 */
export class Reading {
  readonly definitions: Definition[] = [];
  /** The code that may be compiled, with its directives for macros and its pragmas. */
  readonly lines: string[] = [];
  /** A character for each branch: taken, not taken or undecided. */
  decisions = '';
  /** Some of the program could not be followed, so nothing is known of what it uses. */
  lost = false;
  /** The macros that a condition asks about only as to whether they are defined. */
  readonly asked = new Set<string>();
  private readonly words = new Set<string>();
  private readonly expander = new Expander();
  /** For each macro that the program has defined or undefined, whether it is defined now. */
  private readonly defined = new Map<string, Truth>();
  private readonly open: Branching[] = [];
  private readonly once = new Map<Sheet, Truth>();
  private readonly headers = new Map<string, Sheet>();
  private live: Truth = true;
  private includes = 0;

  /** The `free` macros may have any value. */
  constructor(
    private readonly program: AssembledProgram,
    private readonly free: ReadonlySet<string> = new Set(),
  ) {
    const { parts, sources, source, spec } = program;
    this.lost = source.binary !== undefined;
    for (const [name, text] of Object.entries(source.headers))
      this.headers.set(`"${name}"`, this.sheetOf(text, 'source', name));
    let linesBefore = 0;
    parts.forEach((text, i) => {
      const made = i < Object.keys(spec.defines).length ? 'defines' : 'options';
      const from = i < parts.length - sources.length ? made : 'source';
      this.read(this.sheetOf(text, from, '<source>', linesBefore), 0);
      linesBefore += splitLines(text).length;
    });
  }

  /** Whether the value of a macro can make a difference, beyond the `decisions`. */
  uses(): (name: string) => boolean {
    const words = new Set(this.words);
    let pastes = false;
    // A pasted name begins with some word that is there.
    const used = (name: string) =>
      words.has(name) || (pastes && [...name].some((_, i) => words.has(name.slice(0, i))));
    for (let waiting = this.definitions, before = 0; before !== waiting.length;) {
      before = waiting.length;
      waiting = waiting.filter(({ name, body }) => {
        if (!used(name)) return true;
        pastes ||= /##|%:%:/.test(body);
        for (const word of wordsIn(body)) words.add(word);
      });
    }
    return (name) => this.lost || used(name);
  }

  private sheetOf(text: string, from: Sheet['from'], file: string, linesBefore = 0): Sheet {
    const locate = (offset: number) => {
      const before = /[^\r\n]*$/.exec(text.slice(Math.max(0, offset - 4096), offset))![0];
      const line = linesBefore + positionAt(text, offset).line;
      return this.program.map.locate(file, line, Buffer.byteLength(before) + 1);
    };
    return { text, from, locate };
  }

  private read(sheet: Sheet, depth: number): void {
    const directives = directivesIn(sheet.text);
    let done = 0;
    directives.forEach((directive, i) => {
      this.code(sheet.text.slice(done, directive.start));
      done = directive.end;
      const { name, operand } = directive;
      if (/^(?:(?:el)?if(?:n?def)?|else|endif)$/.test(name))
        return this.branch(directive, directives[i + 1]);
      if (this.live === false) return;
      if (name === 'define' || name === 'undef') this.define(sheet, directive, directives[i - 1]);
      else if (/^(?:include|import)/.test(name)) this.include(directive, depth);
      else if (name === 'pragma' && operand === 'once') this.once.set(sheet, this.live);
      else this.code(`#${name} ${operand}`);
    });
    this.code(sheet.text.slice(done));
  }

  private code(text: string): void {
    if (this.live === false) return;
    const code = withoutComments(text);
    this.lost ||= code.includes('push_macro');
    for (const word of wordsIn(code)) this.words.add(word);
    if (code.trim()) this.lines.push(code);
  }

  private include({ name, operand }: Directive, depth: number): void {
    const header = this.headers.get(operand);
    // The last resort of a computed name is the name as it was written.
    if (!header && !this.live && /^\w/.test(operand)) return this.code(`#include ${operand}`);
    this.lost ||= !header || depth > MOST.depth || ++this.includes > MOST.includes;
    if (this.lost || this.once.get(header!)) return;
    const { live } = this;
    if (this.once.has(header!) || name === 'import') this.live = undefined;
    this.read(header!, depth + 1);
    this.live = live;
  }

  private define(sheet: Sheet, directive: Directive, previous?: Directive): void {
    const { operand } = directive;
    const [name = ''] = wordsIn(operand);
    const defining = directive.name === 'define';
    const line = `#${directive.name} ${operand}`;
    this.lines.push(line);
    const isFree = this.free.has(name);
    this.expander.read(this.live && !isFree ? line : `#undef ${name}`);
    this.defined.set(name, this.live || this.isDefined(name) === defining ? defining : undefined);
    if (!defining) return;
    const undone =
      previous?.name === 'undef' &&
      previous.operand === name &&
      !withoutComments(sheet.text.slice(previous.end, directive.start)).trim();
    this.definitions.push({
      name,
      body: operand.slice(name.length),
      certain: !!this.live,
      sheet,
      start: (undone ? previous : directive).start,
      directive,
      guarded: this.open.some(({ lacking }) => lacking === name),
      late:
        isFree &&
        sheet.from !== 'defines' &&
        name in this.program.spec.defines &&
        this.uses()(name),
    });
  }

  private branch(directive: Directive, next?: Directive): void {
    const { name } = directive;
    if (name.startsWith('if')) this.open.push({ outer: this.live, taken: false });
    const branching = name === 'endif' ? this.open.pop() : this.open.at(-1);
    if (!branching) return void (this.lost = true);
    this.live = branching.outer;
    if (name === 'endif') return;
    const condition = conditionOf(directive);
    const lacking = (branching.lacking = LACKING.exec(condition)?.[1]);
    // A header's guard is its own, whatever it is called.
    if (next?.name === 'define' && next.operand === lacking && !this.defined.has(lacking))
      this.defined.set(lacking, false);
    const reached = both(branching.outer, not(branching.taken));
    const holds = reached === false ? false : this.test(condition);
    this.live = both(reached, holds);
    branching.taken = not(both(not(branching.taken), not(holds)));
    this.decisions += this.live === undefined ? '?' : Number(this.live);
  }

  private isDefined(name: string): Truth {
    if (this.defined.has(name)) return this.defined.get(name);
    return MAYBE_BUILT_IN.test(name) ? undefined : false;
  }

  private test(condition: string): Truth {
    const plain = condition.replace(DEFINED, (_, enclosed?: string, bare?: string) => {
      const name = (enclosed ?? bare)!;
      this.asked.add(name);
      const defined = this.isDefined(name);
      return defined === undefined ? '__unknown' : `${Number(defined)}`;
    });
    this.expander.read(plain);
    const valueOf = (name: string) => (this.isDefined(name) === false ? 0 : undefined);
    const value = integerOf(parseValue(this.expander.finish()), valueOf);
    if (value === undefined) for (const word of wordsIn(plain)) this.words.add(word);
    return value === undefined ? undefined : value !== 0;
  }
}
