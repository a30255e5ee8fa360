import { listOf } from '../../../../../shared/text/quote';
import { builtinNameOf, isFloating, scalarOf } from '../../../../clang/types';
import type { Finding } from '../../../../findings/model';
import type { Operation } from '../../../../probes/probe';
import { deed } from '../../../../probes/safety/names';
import { numberOf, numberText } from '../../../../probes/safety/numbers';
import type { Reported, Subject } from '../../../../probes/subject';

/** A report has the result, and then this many operands. */
export const SHOWN_OPERANDS = 5;
const LONGEST_QUOTE = 60;

export type Fault = 'not finite' | 'overflow' | 'division' | 'conversion';

const DOMAINS: readonly [RegExp, string][] = [
  [/^(?:native_|half_)?(?:r?sqrt|log\w*|powr)$/, 'Keep its argument above 0, as with fmax.'],
  [
    /^pow$/,
    'pow of a negative number is NaN unless the exponent is whole. Clamp the base, as with fmax(x, 0).',
  ],
  [
    /^a(?:sin|cos)(?:pi)?$/,
    'Its argument must be from -1 to 1, which rounding can pass. Clamp it.',
  ],
];

function quoted({ flat }: Subject, { node }: Operation): string {
  const text = Buffer.from(flat.sourceOf(node), 'latin1').toString().replace(/\s+/g, ' ');
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE - 1)}…` : text;
}

/** The operation with its operands' values in their places. */
function worked({ name, operands }: Operation, texts: readonly string[]): string {
  const cut = operands.length > texts.length ? [...texts, '…'] : texts;
  if (name === 'sum') return `from ${listOf(cut, 'and')}`;
  if (name === 'negate') return `-(${texts[0]})`;
  return /^\w/.test(name) ? `${name}(${cut.join(', ')})` : texts.join(` ${name} `);
}

function sentences(
  subject: Subject,
  operation: Operation,
  fault: Fault,
  values: readonly bigint[],
) {
  const { name, operands, result } = operation;
  const texts = operands
    .slice(0, SHOWN_OPERANDS)
    .map(({ type }, i) => numberText(values[i + 1]!, type));
  const [source, sum, type] = [
    quoted(subject, operation),
    worked(operation, texts),
    scalarOf(result.type),
  ];
  if (fault === 'division')
    return [`divides by zero in ${source}: ${sum}`, 'Test the divisor first.'];
  if (fault === 'overflow') {
    const wider =
      type === 'int'
        ? `Cast one operand to ${builtinNameOf(result.type)!.replace('int', 'long')} first. `
        : '';
    return [
      `overflows ${type === 'int' ? 'an int' : 'a long'} in ${source}: ${sum}`,
      `${wider}If it is meant to wrap, as in a hash, use an unsigned type: signed overflow is undefined.`,
    ];
  }
  if (fault === 'conversion') {
    return [
      `converts ${texts[0]} to ${type}, which can't hold it, in ${source}`,
      `The result differs from device to device. convert_${builtinNameOf(result.type)}_sat clamps it.`,
    ];
  }
  const made = Number.isNaN(numberOf(values[0]!, result.type)) ? 'a NaN' : 'an Inf';
  const byZero =
    name === '/' && isFloating(operands[1]!.type) && numberOf(values[2]!, operands[1]!.type) === 0;
  const hint = byZero
    ? 'Test the divisor first.'
    : DOMAINS.find(([pattern]) => pattern.test(name))?.[1];
  const how =
    name === 'convert'
      ? `: ${texts[0]} is too large for a ${type}`
      : `${name === 'sum' ? ',' : ':'} ${sum}`;
  return [`makes ${made} in ${source}${how}`, hint];
}

export function arithmetic(
  subject: Subject,
  operation: Operation,
  fault: Fault,
  reported: Reported,
): Finding {
  const [what, hint] = sentences(subject, operation, fault, reported.values);
  return {
    kind: 'arithmetic',
    ...deed(subject, operation.node, reported, what!),
    subject: `${fault} ${operation.node.end!.offset}`,
    // A read that was dropped gives 0.
    follows: fault !== 'overflow',
    hints: hint ? [hint] : [],
  };
}
