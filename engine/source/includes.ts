import { createHash } from 'node:crypto';
import { dirname } from 'node:path';
import { spellingsOf, tokenize } from '../../shared/c/lexer';
import { ProblemError } from '../../shared/problem';
import { directivesIn, withReplacements, type Directive, type Replacement } from './directives';
import { realPath, type Documents } from './documents';
import { headerNameIn, possibleExpansions, type Choice } from './header-names';
import { HeaderSearch, type IncludeFolders, type Location } from './search';

export interface SourceFile {
  readonly path: string;
  readonly text: string;
}

/** One of the user's headers, or a few lines of ours that stand for one of their directives. */
export interface Header extends SourceFile {
  readonly standsFor?: { readonly file: SourceFile; readonly offset: number };
}

/** A file of the program, read. */
interface Unit extends Location {
  readonly file: SourceFile;
  readonly directives: readonly Directive[];
}

const INCLUDES = new Set(['include', 'include_next', 'import']);
const TESTS = new Set(['__has_include', '__has_include_next']);
const MAY_TEST = new Set(['if', 'elif', 'define']);
const VERSIONS = [' 100', ' 110', ' 120', ' 200', ' 210', ' 220', ' 300'];
/** What the compiler defines that may be part of a header's name. */
const PREDEFINED = ['__OPENCL_VERSION__', '__OPENCL_C_VERSION__'];
/** Holds the digest's place in a header's name, until every text is known. */
const UNDIGESTED = 'clwb-0000000000000000-';

const macroOf = ({ operand }: Directive) => /^\w*/.exec(operand)![0];
const definitionOf = (directive: Directive) => directive.operand.slice(macroOf(directive).length);
const markerOf = (macro: string) => `clwb_definition_of_${macro}`;

/** Each call of one of the `names` that is not inside another, by indices into the line. */
function* callsIn(line: string, names: ReadonlySet<string>) {
  const tokens = [...tokenize(line, { splitDirectives: true })];
  for (let i = 0; i < tokens.length; i++) {
    const [callee, open] = [tokens[i]!, tokens[i + 1]];
    if (!names.has(callee.text) || open?.text !== '(') continue;
    let depth = 0;
    do depth += Number(tokens[++i]?.text === '(') - Number(tokens[i]?.text === ')');
    while (depth && tokens[i]);
    const last = tokens[i]?.start;
    if (last === undefined) return;
    const argument = line.slice(open.start + 1, last).trim();
    yield { callee: callee.text, argument, start: callee.start, end: last + 1 };
  }
}

/** Reads what the sources may include, and points each directive at our copy. */
class Gatherer {
  readonly sources: readonly Unit[];
  readonly headers: Unit[] = [];
  /** Our own headers, which come after the user's. */
  made: Header[] = [];
  readonly texts = new Map<SourceFile, string>();
  /** The macros that go into the name of some header. */
  readonly naming = new Set<string>();
  /** The names that were sought in vain. */
  readonly absent = new Set<string>();
  private readonly definitions = new Map(PREDEFINED.map((name) => [name, [...VERSIONS]]));
  /** The first definition of each macro that the job sets. */
  private readonly given = new Map<string, Directive>();
  /** `__has_include`, and the macros that wrap it. */
  private readonly testers = new Set(TESTS);
  /** The index of a header, or why it can't be read. By path, and by what makes two paths one. */
  private readonly known = new Map<string, number | string>();

  constructor(
    { macros, files }: Record<'macros' | 'files', readonly SourceFile[]>,
    private readonly search: HeaderSearch,
    private readonly documents: Documents,
  ) {
    this.sources = [...macros, ...files].map((file) => this.read(file, -1));
    for (const directive of this.sources.slice(0, macros.length).flatMap((u) => u.directives)) {
      if (directive.name === 'define' && !this.given.has(macroOf(directive)))
        this.given.set(macroOf(directive), directive);
    }
    // A header may define a macro that names another, so go round until nothing more is learnt.
    const learnt = () => this.headers.length + this.naming.size + this.testers.size;
    for (let before = -1; before !== learnt();) {
      before = learnt();
      this.made = [];
      for (const unit of this.sources) this.rewrite(unit);
      for (const unit of this.headers) this.rewrite(unit);
    }
  }

  private read(file: SourceFile, folder: number): Unit {
    const directives = directivesIn(file.text);
    for (const directive of directives.filter(({ name }) => name === 'define')) {
      const [macro, definition] = [macroOf(directive), definitionOf(directive)];
      // That is a stand-in for other compilers.
      if (TESTS.has(macro)) continue;
      const all = this.definitions.get(macro) ?? [];
      if (!all.includes(definition)) all.push(definition);
      this.definitions.set(macro, all);
    }
    return { path: file.path, folder, file, directives };
  }

  private add({ path, folder }: Location): number | string {
    try {
      const text = this.documents.read(path);
      // Through a link in another folder, the same file includes other neighbours.
      const neighbours = /pragma\W+once/.test(text) ? '' : realPath(dirname(path));
      const identity = `${realPath(path)}\0${neighbours}`;
      if (!this.known.has(identity))
        this.known.set(identity, this.headers.push(this.read({ path, text }, folder)) - 1);
      return this.known.get(identity)!;
    } catch (error) {
      if (error instanceof ProblemError) return error.message;
      throw error;
    }
  }

  /** The quoted name of a new header of ours. */
  private make(lines: readonly string[], { file }: Unit, { start }: Directive): string {
    const text = lines.map((line) => `${line}\n`).join('');
    this.made.push({ path: file.path, text, standsFor: { file, offset: start } });
    return `"${UNDIGESTED}${this.headers.length + this.made.length - 1}.h"`;
  }

  /** The quoted name of our copy. A file that can't be read is an error only if it is reached. */
  private copyOf(spelling: string, next: boolean, unit: Unit, directive: Directive) {
    const header = headerNameIn(spelling);
    const location = header && this.search.find(header, unit, next);
    if (header && !location) this.absent.add(header.name);
    if (!location) return undefined;
    const found = this.known.get(location.path) ?? this.add(location);
    this.known.set(location.path, found);
    if (typeof found === 'number') return `"${UNDIGESTED}${found}.h"`;
    return this.make([`#error ${found.replace(/\s/g, ' ')}`], unit, directive);
  }

  /** Where a macro has several definitions, each leaves its index in a marker. */
  private conditionOf(choice: Choice): string {
    const tests = [...choice].flatMap(([macro, index]) => {
      const all = this.definitions.get(macro)!;
      if (index < 0) return `!defined ${macro}`;
      if (PREDEFINED.includes(macro)) return `${macro} ==${all[index]}`;
      // An exported program may be given another value, and must not get this header for it.
      const counts = this.given.has(macro) && /^\s+(0|[1-9]\d{0,8})$/.test(all[index]!);
      return [
        `defined ${macro}`,
        ...(all.length > 1 ? [`${markerOf(macro)} == ${index}`] : []),
        ...(counts && !index ? [`${macro} ==${all[index]}`] : []),
      ];
    });
    return tests.join(' && ') || '1';
  }

  /** What `point` makes of each expansion of `code`, with the `#if` that tells when it applies. */
  private casesOf(code: string, point: (line: string) => string | undefined) {
    return possibleExpansions(code, this.definitions).flatMap(({ line, choice }) => {
      for (const macro of choice.keys()) this.naming.add(macro);
      const text = point(line);
      return text ? { text, condition: this.conditionOf(choice) } : [];
    });
  }

  /** Nothing for a header that we can't find: the compiler reports it, if it ever reaches it. */
  private include(unit: Unit, directive: Directive): string | undefined {
    const { name, operand } = directive;
    const [next, verb] = [name === 'include_next', name === 'import' ? '#import' : '#include'];
    const point = (line: string) => {
      const copy = this.copyOf(line, next, unit, directive);
      return copy && `${verb} ${copy}`;
    };
    if (headerNameIn(operand)) return point(operand);
    const cases = this.casesOf(operand, point);
    if (!cases.length) return undefined;
    const lines = cases.flatMap(({ text, condition }, i) => [
      `#${i ? 'elif' : 'if'} ${condition}`,
      text,
    ]);
    lines.push('#else', `${verb} ${operand}`, '#endif');
    return `#include ${this.make(lines, unit, directive)}`;
  }

  private tests(unit: Unit, directive: Directive): Replacement[] {
    const { name, operand, offsetOf } = directive;
    if (![...this.testers].some((tester) => operand.includes(tester))) return [];
    const point = (line: string) => {
      const found = [...callsIn(line, TESTS)].flatMap(({ callee, argument, start, end }) => {
        const copy = this.copyOf(argument, callee.endsWith('next'), unit, directive);
        return copy ? { start, end, text: `__has_include(${copy})` } : [];
      });
      return found.length ? `(${withReplacements(line, found)})` : undefined;
    };
    const head = (name === 'define' && /^\w+\([^)]*\)/.exec(operand)?.[0]) || '';
    const params = new Set(head.match(/\w+/g)?.slice(1));
    return [...callsIn(operand, this.testers)].flatMap(({ callee, argument, start, end }) => {
      if (start < head.length) return [];
      const call = operand.slice(start, end);
      if (spellingsOf(argument).some((word) => params.has(word))) {
        this.testers.add(macroOf(directive));
        return [];
      }
      const literal = TESTS.has(callee) && headerNameIn(argument);
      const cases = literal ? [] : this.casesOf(call, point);
      const choices = cases.map(({ text, condition }) => `${condition} ? ${text} : `).join('');
      const text = literal ? point(call) : choices && `(${choices}${call})`;
      return text ? { start: offsetOf(start), end: offsetOf(end - 1) + 1, text } : [];
    });
  }

  /** The marker takes more lines than the definition has, so both go into a header of ours. */
  private mark(unit: Unit, directive: Directive): string | undefined {
    const macro = macroOf(directive);
    const all = this.definitions.get(macro) ?? [];
    // A marker that is not defined counts as 0, the index of the job's own definition.
    if (!this.naming.has(macro) || all.length < 2 || this.given.get(macro) === directive)
      return undefined;
    const marker = markerOf(macro);
    const index = all.indexOf(definitionOf(directive));
    const lines = [
      `#define ${directive.operand}`,
      `#undef ${marker}`,
      `#define ${marker} ${index}`,
    ];
    return `#include ${this.make(lines, unit, directive)}`;
  }

  private rewrite(unit: Unit): void {
    const replacements = unit.directives.flatMap((directive) => {
      const { name, start, end } = directive;
      const text = INCLUDES.has(name)
        ? this.include(unit, directive)
        : name === 'define' && this.mark(unit, directive);
      if (text) return { start, end, text };
      return MAY_TEST.has(name) ? this.tests(unit, directive) : [];
    });
    this.texts.set(unit.file, withReplacements(unit.file.text, replacements));
  }
}

/**
 * Finds every file that the job's `macros` and the source `files` may include, whatever their
 * `#if`s say. We hand the driver copies, because it can't see unsaved text or another machine's
 * files, trips over spaces in paths, and may reuse a build after a header has changed.
 */
export function findIncludes(
  program: Record<'macros' | 'files', readonly SourceFile[]>,
  folders: IncludeFolders,
  documents: Documents,
) {
  const found = new Gatherer(program, new HeaderSearch(folders, documents), documents);
  const headers: Header[] = [...found.headers.map(({ file }) => file), ...found.made];
  const textOf = (file: SourceFile) => found.texts.get(file) ?? file.text;

  // With the contents in the names, a changed header is a changed source for any driver's cache.
  const hash = createHash('sha256');
  for (const header of headers) hash.update(textOf(header)).update('\0');
  const prefix = `clwb-${hash.digest('hex').slice(0, 16)}-`;
  return {
    /** Each included file, under the name that the driver will know it by. */
    headers: new Map(headers.map((header, i) => [`${prefix}${i}.h`, header])),
    /** The text of one of the files, pointing at those names. Every line keeps its number. */
    rewrite: (file: SourceFile) => textOf(file).replaceAll(UNDIGESTED, prefix),
    naming: [...found.naming],
    absent: [...found.absent],
  };
}
