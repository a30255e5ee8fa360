/** The words of a job's build options. Quotes group as in a shell. */

const QUOTED = /\\"|"((?:\\"|[^"])*)"|'([^']*)'/g;
/** A quote that is not closed is a word by itself. */
export const OPTION_WORD = new RegExp(`(?:${QUOTED.source}|[^\\s"'])+|["']`, 'g');

/** A backslash escapes only a quote, so Windows paths need no care. */
export const unquoteWord = (word: string): string =>
  word.replace(QUOTED, (_, double, single) => double?.replaceAll('\\"', '"') ?? single ?? '"');

export const quoteWord = (text: string): string =>
  /[\s"']/.test(text) ? `"${text.replaceAll('"', '\\"')}"` : text;

/** Options that name a folder of headers, in the same word or the next. */
const FOLDER_OPTION = /^(?:--include-directory(?:=|$)|-I|-i(?:quote|system|dirafter))/;

/** The same options, with each folder of headers as `rename` gives it. */
export function withOtherFolders(options: string, rename: (folder: string) => string): string {
  let awaited = false;
  return options.replace(OPTION_WORD, (word) => {
    const plain = unquoteWord(word);
    const option = awaited ? '' : FOLDER_OPTION.exec(plain)?.[0];
    awaited = option === plain;
    if (option === undefined || awaited) return word;
    const folder = plain.slice(option.length);
    return rename(folder) === folder ? word : option + quoteWord(rename(folder));
  });
}
