import type { Analysis } from '../../clang/analysis';
import type { FrontEnd, FrontEndRequest } from '../../clang/front-end';
import { MAIN_FILE } from '../../clang/run';
import type { Node } from '../../clang/tree';
import type { ProgramSource } from '../../protocol/requests';
import { splitLines, type Origin } from '../../source/source-map';

/** Macros whose values are each driver's own. They stay as names. */
const DRIVERS_OWN = /\b(?:CLK_[A-Z]\w*|FP_ILOGB(?:0|NAN))\b/g;
const LINE_DIRECTIVE = /^[ \t]*#[ \t]*(?:line\b|\d).*/gm;
const MARKER = /^# (\d+) "(.*)"/;
/** A hint for the optimiser may name a macro, which is gone. */
const KEPT_DIRECTIVE = /^\s*#\s*(?:undef|pragma\s+(?:OPENCL|pack|STDC))\b/;
const BRACKET_OR_LITERAL = /[()]|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;

interface Line {
  readonly unit: FrontEndRequest['program'];
  readonly file: string;
  readonly line: number;
  readonly text: string;
}

/** How many round brackets are open before each character. */
function depthsIn(text: string): Int16Array {
  const depths = new Int16Array(text.length + 1);
  let [depth, from] = [0, 0];
  for (const { 0: found, index } of text.matchAll(BRACKET_OR_LITERAL)) {
    depths.fill(depth, from, (from = index + 1));
    depth += found === '(' ? 1 : found === ')' ? -1 : 0;
  }
  return depths.fill(depth, from);
}

const offsetsOf = (token: string, line: string): number[] => {
  const pattern = /^\w/.test(token) ? `\\b${token}\\b` : token.replace(/\W/g, '\\$&');
  return [...line.matchAll(new RegExp(pattern, 'g'))].map(({ index }) => index);
};

/** A program with its macros expanded and its headers put in, so that every node has its own text. */
export class FlatProgram {
  /** With a character for each byte, as Clang counts. */
  readonly text: string;
  private readonly depths: Int16Array;
  private readonly flatLines: readonly string[];
  private readonly written = new Map<string, readonly string[]>();

  constructor(
    readonly analysis: Analysis,
    private readonly lines: readonly Line[],
    /** The driver's build options. */
    readonly options: readonly string[],
  ) {
    this.text = analysis.text.bytesOf(MAIN_FILE)!.toString('latin1');
    this.depths = depthsIn(this.text);
    this.flatLines = this.text.split('\n');
  }

  span({ begin, end }: Node): [start: number, end: number] {
    let after = end!.offset + end!.length;
    // Clang's range of (float4)(x) lacks the last bracket.
    while (this.depths[after]! > this.depths[begin!.offset]!) after++;
    return [begin!.offset, after];
  }

  sourceOf(node: Node): string {
    return this.text.slice(...this.span(node));
  }

  /** The text inside the first round brackets from `offset` on. */
  bracketed(offset: number): string {
    const start = this.text.indexOf('(', offset) + 1;
    let end = start;
    while (this.depths[end]! >= this.depths[start]!) end++;
    return this.text.slice(start, end - 1);
  }

  /** Where a node begins in the user's files. What a macro gave has the line of the macro's use. */
  placeOf(node: Node): Origin {
    const { line, column } = node.at ?? node.begin!;
    return this.placeAt(line, column);
  }

  placeAt(flatLine: number, flatColumn = 1): Origin {
    const { unit, file, line } = this.lines[flatLine - 1] ?? this.lines.at(-1)!;
    const flat = this.flatLines[flatLine - 1] ?? '';
    const token = /^(?:\w+|\S)/.exec(flat.slice(flatColumn - 1))?.[0] ?? ' ';
    const written = this.linesOf(unit.source.headers[file] ?? unit.source.text)[line - 1] ?? '';
    const found = offsetsOf(token, written);
    const nth = offsetsOf(token, flat).indexOf(flatColumn - 1);
    const offset = found[nth] ?? found.at(-1) ?? Math.max(written.search(/\S/), 0);
    return unit.map.locate(file, line, offset + 1) ?? {};
  }

  private linesOf(text: string): readonly string[] {
    if (!this.written.has(text))
      this.written.set(text, splitLines(Buffer.from(text).toString('latin1')));
    return this.written.get(text)!;
  }
}

/** The source with the drivers' macros standing for themselves, and no `#line` to mislead. */
function prepared(source: ProgramSource): ProgramSource {
  const whole = [source.text, ...Object.values(source.headers)].join('\n');
  const kept = [...new Set(whole.match(DRIVERS_OWN))].map(
    (name) => `#ifdef ${name}\n#undef ${name}\n#define ${name} ${name}\n#endif\n`,
  );
  const plain = (text: string) => text.replace(LINE_DIRECTIVE, '');
  return {
    ...source,
    text: `#line 1 "<kept>"\n${kept.join('')}#line 1 "${MAIN_FILE}"\n${plain(source.text)}`,
    headers: Object.fromEntries(
      Object.entries(source.headers).map(([name, text]) => [name, plain(text)]),
    ),
  };
}

const preprocessed = (frontEnd: FrontEnd, request: FrontEndRequest): Promise<string> => {
  const { source, map } = request.program;
  return frontEnd.preprocess({ ...request, program: { source: prepared(source), map } });
};

/** Every `#define` that took effect in a unit, those of Clang's own headers included. */
export const definesOf = async (frontEnd: FrontEnd, request: FrontEndRequest): Promise<string[]> =>
  (await preprocessed(frontEnd, request)).match(/^#define .*/gm) ?? [];

/** The lines of one unit after the preprocessor, without those of Clang's own headers. */
async function expand(frontEnd: FrontEnd, request: FrontEndRequest): Promise<Line[]> {
  const { program: unit } = request;
  const lines: Line[] = [];
  let [file, line] = ['', 0];
  for (const text of splitLines(await preprocessed(frontEnd, request))) {
    const marker = MARKER.exec(text);
    if (marker) {
      [file, line] = [marker[2]!.replace(/^(?:\.[\\/]+)+/, ''), Number(marker[1])];
      continue;
    }
    const isOwn = file === MAIN_FILE || Object.hasOwn(unit.source.headers, file);
    if (isOwn && (/^\s*[^\s#]/.test(text) || KEPT_DIRECTIVE.test(text)))
      lines.push({ unit, file, line, text });
    line++;
  }
  return lines;
}

/** Units that are linked together become one, which has each header once. */
export async function flatten(frontEnd: FrontEnd, units: readonly FrontEndRequest[]) {
  const pathOf = ({ unit, file }: Line) => unit.map.headers.get(file)?.path;
  let lines: Line[] = [];
  for (const unit of units) {
    const included = new Set(lines.flatMap((line) => pathOf(line) ?? []));
    const own = await expand(frontEnd, unit);
    lines = lines.concat(own.filter((line) => !included.has(pathOf(line)!)));
  }
  const { source, map } = units[0]!.program;
  const { options } = source;
  const flat = { text: lines.map(({ text }) => `${text}\n`).join(''), headers: {}, options };
  const analysis = await frontEnd.analyse({ ...units[0]!, program: { source: flat, map } });
  return new FlatProgram(analysis, lines, options);
}
