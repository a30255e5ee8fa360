import { OPTION_WORD, unquoteWord } from '../../shared/job/options';
import { errorFields } from '../../shared/opencl/violation';
import { fail } from '../../shared/problem';

/**
 * Build options, sorted by who handles them. Each driver splits options its own way, and none
 * takes a space in a path or a macro, so we carry out `-D`, `-U`, `-I` and their kin ourselves.
 */
export interface BuildOptions {
  /** Preprocessor lines that do what the `-D`, `-U` and `-include` options ask. */
  readonly directives: string[];
  /** In the order of the search. */
  readonly includeFolders: string[];
  /** Searched before those, and for `"name"` alone. */
  readonly quoteFolders: string[];
  readonly forDriver: string[];
}

/** Options whose value may be the next word. */
const TAKES_A_VALUE = new Set(['-x', '-mllvm', '-Xclang', '-s']);

/** Options that name a path, in the same word or the next. */
const PATH_OPTION =
  /^(?:--include-directory(?:=|$)|-I|--?(?:include|imacros)(?!-)=?|-i(?:quote|system|dirafter))/;

function refuse(message: string): never {
  return fail('build', message, errorFields('CL_INVALID_BUILD_OPTIONS'));
}

function splitWords(text: string): string[] {
  return (text.match(OPTION_WORD) ?? []).map((word) => {
    if (word === '"' || word === "'")
      refuse(`The build options have a ${word} that is not closed.`);
    return unquoteWord(word);
  });
}

export function defineDirective(name: string, value: string): string {
  if (/[\r\n]|\\\s*$/.test(value)) refuse(`The value of the macro ${name} must be a single line.`);
  return `#define ${name} ${value}`;
}

export function parseOptions(text: string): BuildOptions {
  const [directives, forDriver]: [string[], string[]] = [[], []];
  const paths: { option: string; path: string }[] = [];
  const words = splitWords(text);
  const valueOf = (word: string, length = 2) =>
    word.slice(length) || words.shift() || refuse(`The build option ${word} has nothing after it.`);

  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const option = PATH_OPTION.exec(word)?.[0];
    if (option) {
      paths.push({ option: option.replace(/^-+|=$/g, ''), path: valueOf(word, option.length) });
    } else if (word.startsWith('-U')) {
      directives.push(`#undef ${valueOf(word)}`);
    } else if (word.startsWith('-D')) {
      const [, name = '', value = '1'] = /^([^=]*)(?:=(.*))?$/s.exec(valueOf(word))!;
      directives.push(defineDirective(name, value));
    } else if (/^-\S+$/.test(word) || TAKES_A_VALUE.has(forDriver.at(-1) ?? '')) {
      forDriver.push(word);
    } else {
      // Oclgrind and rusticl crash on a stray word.
      refuse(
        `"${word}" is not a build option: each starts with "-". Quote a path that has spaces.`,
      );
    }
  }
  const pathsOf = (...options: string[]) =>
    paths.filter(({ option }) => options.includes(option)).map(({ path }) => path);
  const included = [...pathsOf('imacros'), ...pathsOf('include')].map((path) =>
    /["\r\n]/.test(path)
      ? refuse(`The name of the header ${path} must have no quote and no line break.`)
      : `#include "${path}"`,
  );
  return {
    directives: [...directives, ...included],
    includeFolders: [
      ...pathsOf('I', 'include-directory'),
      ...pathsOf('isystem'),
      ...pathsOf('idirafter'),
    ],
    quoteFolders: pathsOf('iquote'),
    forDriver,
  };
}
