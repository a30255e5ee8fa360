import type { Listing, Stretch } from '../../../shared/assembly/model';
import type { DeviceDescription } from '../../../shared/device/model';
import { splitLines, type SourceMap } from '../../source/source-map';

/** Makes a driver mark its code with lines. Oclgrind always does, and rusticl refuses `-g`. */
export function lineOptionsFor({ extensions, platform }: DeviceDescription): string[] {
  if (extensions.includes('cl_nv_compiler_options')) return ['-nv-line-info'];
  return platform.startsWith('Portable') ? ['-g'] : [];
}

type Mark = readonly [file: string | undefined, line: string | undefined];

/** Reads the lines that say where the code after them came from: innermost place first. */
function markReader(text: string): (line: string) => Mark[] | undefined {
  const declared = text.matchAll(/^\s*\.file\s+(\d+)\s+(?:"[^"]*" )?"([^"]*)"/gm);
  const files = new Map(Array.from(declared, ([, id, name]) => [id, name]));
  let intelFile: string | undefined;
  const forms: [RegExp, (match: RegExpExecArray) => Mark[]][] = [
    [
      /^\s*\.loc\s+(\d+)\s+(\d+)(?:.*inlined_at (\d+) (\d+))?/,
      ([, id, line, outerId, outerLine]) => [
        [files.get(id), line],
        [files.get(outerId), outerLine],
      ],
    ],
    [/^\s*\/\/## File "([^"]*)", line (\d+)/, ([, file, line]) => [[file, line]]], // nvdisasm
    [/^\/\/ File: (.*)/, ([, file]) => [[(intelFile = file), undefined]]],
    [/^\/\/ Line (\d+)/, ([, line]) => [[intelFile, line]]],
  ];
  return (line) => {
    for (const [pattern, read] of forms) {
      const match = pattern.exec(line);
      if (match) return read(match);
    }
  };
}

/** In LLVM's IR, each instruction names a node that has its line, and a scope that has its file. */
function nodeReader(text: string): (line: string) => Mark[] | undefined {
  const nodes = new Map(
    Array.from(text.matchAll(/^(!\d+) = (.*)/gm), ([, id, node]) => [id, node]),
  );
  const follow = (node: string | undefined, key: string) =>
    nodes.get(new RegExp(`${key} (!\\d+)`).exec(node ?? '')?.[1]);
  const marksOf = (node: string | undefined): Mark[] => {
    if (!node) return [];
    const file = /filename: "([^"]*)"/.exec(follow(follow(node, 'scope:'), 'file:') ?? '')?.[1];
    return [[file, /line: (\d+)/.exec(node)?.[1]], ...marksOf(follow(node, 'inlinedAt:'))];
  };
  return (line) => (nodes.size ? marksOf(follow(line, '!dbg')) : undefined);
}

const LINE_TABLE = /^Contents of the \.debug_line section:[^]*?(?=^Disassembly of )/m;

/** By address, from objdump's table. Its own -l gives code that has no line the line before it. */
function readLineTable(text: string): Map<string | undefined, Mark[]> {
  const rows = (LINE_TABLE.exec(text)?.[0] ?? '').matchAll(/^(\S+) +(\d+|-) +0x([\da-f]+)/gm);
  return new Map(Array.from(rows, ([, file, line, address]) => [address, [[file, line]]]));
}

/** What asking for lines adds, besides the marks. */
const SCAFFOLD = /^(?:\s*\.file\s|(?:\$L__|\.L)(?:tmp|func_begin|func_end)\d+:)/;
const DEBUG_SECTION = /^\s*\.section\s+\.debug_\w+\s*\{[^}]*\}/gm;
const FUNCTION = /^(?:[\da-f]+ <.*>:|(?:\.\w+ )?\.(?:entry|func)\b|[A-Za-z]\w*:\s*; @)/;
export const INSTRUCTION = /^(?:\s+(?!\/\/)[^\s.;{}]|\([\w~&.]+\)\s)/;

/** Takes the compiler's marks out of a listing, and gives each run of instructions its line. */
export function linkLines(listing: Listing, map: SourceMap): Listing {
  if (listing.text === undefined) return listing;
  const text = listing.text.replace(DEBUG_SECTION, '').replace(LINE_TABLE, '');
  const table = readLineTable(listing.text);
  const [markIn, nodeIn] = [markReader(text), nodeReader(text)];
  const known = new Map<string, ReturnType<SourceMap['locate']>>();
  const locate = ([file, line]: Mark) => {
    if (!file || !Number(line)) return undefined;
    const key = `${line}:${file}`;
    if (!known.has(key)) known.set(key, map.locate(file.replace(/^.*[\\/]/, ''), Number(line)));
    return known.get(key);
  };

  const kept: string[] = [];
  const stretches: Stretch[] = [];
  let marks: Mark[] = [];
  for (const line of splitLines(text)) {
    const marked = markIn(line);
    marks = marked ?? table.get(/^ +([\da-f]+):\t/.exec(line)?.[1]) ?? marks;
    if (marked || SCAFFOLD.test(line) || (!line && !kept.at(-1))) continue;
    if (FUNCTION.test(line)) marks = [];
    const at = kept.push(line);
    const origin =
      INSTRUCTION.test(line) && (nodeIn(line) ?? marks).map(locate).find((o) => o?.file);
    if (!origin) continue;
    const last = stretches.at(-1);
    if (last?.to === at - 1 && last.line === origin.line && last.file === origin.file)
      stretches[stretches.length - 1] = { ...last, to: at };
    else stretches.push({ from: at, to: at, file: origin.file!, line: origin.line! });
  }
  return stretches.length ? { ...listing, text: kept.join('\n'), stretches } : { ...listing, text };
}
