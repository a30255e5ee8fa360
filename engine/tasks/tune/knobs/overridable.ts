import { OPTION_WORD, unquoteWord } from '../../../../shared/job/options';
import type { Fix, TextEdit } from '../../../../shared/problem';
import type { Unit } from './followers';
import type { Definition } from './reading';

function withoutDefine(options: string, name: string): string | undefined {
  const words = options.match(OPTION_WORD) ?? [];
  const sets = (word = '', lead = '') => unquoteWord(word).split('=')[0] === lead + name;
  const kept = words.filter(
    (word, i) =>
      !sets(word, '-D') &&
      !(word === '-D' && sets(words[i + 1])) &&
      !(words[i - 1] === '-D' && sets(word)),
  );
  return kept.length < words.length ? kept.join(' ') : undefined;
}

function guard({ name, sheet, start, directive }: Definition): TextEdit[] | undefined {
  const { text } = sheet;
  const [rest, eol = '\n'] = /^[^\r\n]*(?=(\r\n?|\n)?)/.exec(text.slice(directive.end))!;
  // The line's comment stays with it, unless it goes on in the next line.
  const end = directive.end + (/\/\*(?!.*\*\/)|\\\s*$/.test(rest) ? 0 : rest.length);
  const indent = /(?<![^\r\n])[ \t]*$/.exec(text.slice(Math.max(0, start - 80), start))?.[0] ?? '';
  const edits = [
    { ...sheet.locate(start), text: `#ifndef ${name}${eol}${indent}` },
    { ...sheet.locate(end), text: `${eol}${indent}#endif` },
  ].flatMap(({ file, line, column, text }) =>
    file && line && column ? { file, line, column, endColumn: column, text } : [],
  );
  return edits.length === 2 ? edits : undefined;
}

/** Makes a definition give way to the job's. Nothing where it stands in no file that we could edit. */
export function giveWay(definition: Definition, { keys, path }: Unit): Fix | undefined {
  const { name, sheet } = definition;
  if (sheet.from === 'source') {
    const text = guard(definition);
    return text && { title: `Make ${name} overridable`, text };
  }
  const options = withoutDefine(keys.options ?? '', name);
  if (options === undefined) return undefined;
  const job = [{ path: [...path, 'options'], value: options || undefined }];
  return { title: `Take ${name} out of the options`, job };
}
