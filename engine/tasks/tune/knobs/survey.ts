import { Expander } from '../../../../shared/c/macros';
import { parse } from '../../../../shared/c/statements';
import { functionsOf, type Functions } from '../../../../shared/c/walk';
import { directivesIn } from '../../../source/directives';
import type { Unit } from './followers';
import { Reading, type Definition } from './reading';
import type { Macros } from './terms';
import { usageOf, type Usage } from './usage';

/** A hexadecimal or a larger number is a mask or a seed. */
const SMALL_INTEGER = /^\s+\(?\s*(0|[1-9]\d{0,5})[ul]{0,3}\s*\)?$/i;

const integerOf = ({ body }: Definition) => Number(SMALL_INTEGER.exec(body)?.[1]);

/** The integer macros of one unit of a program, and how its kernels use them. */
export class Survey {
  /** Of each such macro, every definition that the compiler may come to. */
  readonly definitions = new Map<string, Definition[]>();
  readonly macros: Macros;
  readonly functions: Functions;
  /** The code with those macros left in it, a token a line. */
  readonly code: string;
  /** What follows each `#if` and `#elif`. */
  readonly conditions: readonly string[];
  readonly uses: (name: string) => boolean;
  private readonly usages = new Map<string, Usage>();

  constructor(readonly unit: Unit) {
    const { program } = unit;
    const reading = new Reading(program);
    for (const each of reading.definitions)
      this.definitions.set(each.name, [...(this.definitions.get(each.name) ?? []), each]);
    // One that the source sets in several ways is worked out from something else.
    for (const [name, all] of this.definitions) {
      const own = all.filter(({ sheet }) => sheet.from === 'source');
      if (own.length > 1 || all.map(integerOf).includes(NaN)) this.definitions.delete(name);
    }
    this.macros = new Map(
      Array.from(this.definitions, ([name, all]) => [name, integerOf(all.at(-1)!)]),
    );

    const expander = new Expander();
    for (const line of reading.lines)
      if (!this.macros.has(/^#define (\w+)/.exec(line)?.[1] ?? '')) expander.read(line);
    this.code = expander.finish();
    this.functions = functionsOf(parse(this.code));
    this.uses = new Reading(program, new Set(this.macros.keys())).uses();
    this.conditions = [...program.parts, ...Object.values(program.source.headers)]
      .flatMap(directivesIn)
      .flatMap(({ name, operand }) => (name === 'if' || name === 'elif' ? operand : []));
  }

  usageOf(kernel: string): Usage {
    if (!this.usages.has(kernel))
      this.usages.set(kernel, usageOf(kernel, this.functions, this.code, this.macros));
    return this.usages.get(kernel)!;
  }
}
