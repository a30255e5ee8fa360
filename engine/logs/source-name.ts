import { type SourceMap, splitLines } from '../source/source-map';
import { readClangLine } from './clang';

const KNOWN_NAME = '<source>';

/** Clang expands tabs in the line that it quotes, and newer ones number it. */
const bare = (line: string) => line.replace(/^\s*\d+ \|/, '').replace(/\s/g, '');

function renamed(line: string, name: string): string {
  const lead = ['', 'In file included from '].find((words) => line.startsWith(`${words}${name}:`));
  return lead === undefined ? line : lead + KNOWN_NAME + line.slice(lead.length + name.length);
}

/**
 * Each driver has its own name for the text that it was given, often a temporary file's. Where
 * the line quoted under a message is that line of the program, the name is taken to be one.
 */
export function withKnownSourceName(log: string, map: SourceMap): string {
  const lines = splitLines(log);
  const tried = new Set<string>();
  for (const [i, text] of lines.entries()) {
    const place = readClangLine(text)?.place;
    const quote = bare(lines[i + 1] ?? '');
    if (!place || !/\w/.test(quote) || tried.has(place.file)) continue;
    tried.add(place.file);
    const origin = map.locate(KNOWN_NAME, place.line);
    const named = map.locate(place.file, place.line);
    const file = map.files.find(({ path }) => path === origin?.file);
    if (!file || (named && named.file !== file.path)) continue;
    if (bare(splitLines(file.text)[origin!.line! - 1] ?? '') === quote)
      return lines.map((line) => renamed(line, place.file)).join('\n');
  }
  return log;
}
