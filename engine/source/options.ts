import { errorFields } from '../../shared/opencl/violation';
import { fail } from '../../shared/problem';

/**
 * Build options, sorted by who handles them. Each driver splits options its own way, and none
 * takes a space in a path or a macro, so we carry out `-D`, `-U` and `-I` ourselves.
 */
export interface BuildOptions {
  /** Preprocessor lines that do what the `-D` and `-U` options ask. */
  readonly directives: string[];
  readonly includeFolders: string[];
  readonly forDriver: string[];
}

/** Options whose value may be the next word. */
const TAKES_A_VALUE = new Set(['-x', '-mllvm', '-Xclang', '-s']);

const QUOTED = /\\"|"((?:\\"|[^"])*)"|'([^']*)'/g;
const WORD = new RegExp(`(?:${QUOTED.source}|[^\\s"'])+|["']`, 'g');

function refuse(message: string): never {
  return fail('build', message, errorFields('CL_INVALID_BUILD_OPTIONS'));
}

/** Quotes group as in a shell. A backslash escapes only a quote, so Windows paths need no care. */
function splitWords(text: string): string[] {
  return (text.match(WORD) ?? []).map((word) => {
    if (word === '"' || word === "'")
      refuse(`The build options have a ${word} that is not closed.`);
    return word.replace(
      QUOTED,
      (_, double, single) => double?.replaceAll('\\"', '"') ?? single ?? '"',
    );
  });
}

export function defineDirective(name: string, value: string): string {
  if (/[\r\n]|\\\s*$/.test(value)) refuse(`The value of the macro ${name} must be a single line.`);
  return `#define ${name} ${value}`;
}

export function parseOptions(text: string): BuildOptions {
  const options: BuildOptions = { directives: [], includeFolders: [], forDriver: [] };
  const words = splitWords(text);
  const valueOf = (word: string) =>
    word.slice(2) || words.shift() || refuse(`The build option ${word} has nothing after it.`);

  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (word.startsWith('-I')) {
      options.includeFolders.push(valueOf(word));
    } else if (word.startsWith('-U')) {
      options.directives.push(`#undef ${valueOf(word)}`);
    } else if (word.startsWith('-D')) {
      const [, name = '', value = '1'] = /^([^=]*)(?:=(.*))?$/s.exec(valueOf(word))!;
      options.directives.push(defineDirective(name, value));
    } else if (/^-\S+$/.test(word) || TAKES_A_VALUE.has(options.forDriver.at(-1) ?? '')) {
      options.forDriver.push(word);
    } else {
      // Oclgrind and rusticl crash on a stray word.
      refuse(
        `"${word}" is not a build option: each starts with "-". Quote a path that has spaces.`,
      );
    }
  }
  return options;
}
