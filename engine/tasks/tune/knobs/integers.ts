import { parse } from '../../../../shared/c/statements';
import type { Node } from '../../../../shared/c/tree';
import { BINARY } from '../../../../shared/expression/operators';

/** `16`, `0x10`, `020` or `16u`. */
export function integerIn(literal: string): number | undefined {
  const [, digits] = /^(0x[\da-f]+|0[0-7]*|[1-9]\d*)[ul]{0,3}$/i.exec(literal) ?? [];
  return digits === undefined ? undefined : Number(digits.replace(/^0(?=\d)/, '0o'));
}

export const parseValue = (code: string): Node => parse(`(${code});`).args[0]!;

/**
 * What C makes of an integer expression. Nothing where a name is not known, or where the width or
 * the sign of a type could matter.
 */
export function integerOf(
  node: Node,
  valueOf: (name: string) => number | undefined,
): number | undefined {
  const { op, text } = node;
  if (op === 'number') return integerIn(text);
  if (op === 'name') return valueOf(text);
  const [a, b, c] = node.args.map((arg) => integerOf(arg, valueOf));
  if (op === '&&' && (a === 0 || b === 0)) return 0;
  if (op === '||' && (a || b)) return 1;
  if (a === undefined) return undefined;
  if (op === '?') return a ? b : c;
  if (op === 'u!') return Number(!a);
  if (b === undefined || !Object.hasOwn(BINARY, op)) return undefined;
  const compute = BINARY[op]!(
    () => a,
    () => b,
  );
  const value = Math.trunc(compute());
  return value >= 0 && Number.isSafeInteger(value) ? value : undefined;
}
