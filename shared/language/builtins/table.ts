import type { Need } from '../needs';

export type BuiltinKind = 'function' | 'type' | 'constant' | 'keyword' | 'attribute';

export interface Builtin {
  readonly name: string;
  readonly kind: BuiltinKind;
  /** One for each overload. */
  readonly signatures: readonly string[];
  /** Markdown. */
  readonly summary: string;
  readonly need?: Need;
  /** A variant that completion offers only once most of it is typed. */
  readonly rare?: boolean;
}

const CHOICE = /\{([^{}]*)\}/;

/** `{min,max}` makes a row for each choice. `$1` repeats the first choice, `$2` the second. */
function expand(row: string, group = 1): string[] {
  const choices = CHOICE.exec(row)?.[1]?.replace(/\bN\b/, '2,3,4,8,16');
  if (choices === undefined) return [row];
  return choices
    .split(',')
    .flatMap((choice) =>
      expand(row.replace(CHOICE, choice).replaceAll(`$${group}`, choice), group + 1),
    );
}

/**
 * Reads rows of the form `signature | summary`. An indented line goes on with the row above, and
 * `;` separates overloads. Single quotes in a summary mark code.
 */
export function table(kind: BuiltinKind, rows: string, extra?: Partial<Builtin>): Builtin[] {
  return rows
    .trim()
    .replace(/\n +/g, ' ')
    .split('\n')
    .flatMap((row) => expand(row))
    .map((row) => {
      const [heads = '', ...rest] = row.split(' | ');
      const signatures = heads.split('; ');
      const name = /(\w+)(?:\(|$)/.exec(signatures[0]!)![1]!;
      const summary = rest.join(' | ').replace(/(?<!\w)'([^']+)'/g, '`$1`');
      return { name, kind, signatures, summary, ...extra };
    });
}

export const functions = (rows: string, need?: Need): Builtin[] =>
  table('function', rows, { need });
