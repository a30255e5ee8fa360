import jsep from 'jsep';
import { formatCount } from '../format';
import { LIMITS } from '../limits';
import { fail, messageOf } from '../problem';
import { quote } from '../text/quote';

export const TOO_DEEP = `it nests more than ${LIMITS.expressionDepth} levels deep.`;

export type Node = jsep.CoreExpression;

const NUMBER = /(0x[\da-f]+|0b[01]+|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)(?:[fh]|ul?|lu?)?(?![\w.])/iy;

for (const operator of ['??', '===', '!==', '>>>', '**']) jsep.removeBinaryOp(operator);

// Numbers as C writes them: in hexadecimal, or with a suffix.
jsep.hooks.add('gobble-token', function (env) {
  NUMBER.lastIndex = this.index;
  const match = NUMBER.exec(this.expr);
  if (!match) return;
  this.index = NUMBER.lastIndex;
  env.node = { type: 'Literal', value: Number(match[1]), raw: match[1] };
});

// As one of jsep's binary operators, ** would bind looser than a sign: -x ** 2 would be positive.
jsep.hooks.add('after-token', function (env) {
  this.gobbleSpaces();
  if (!env.node || !this.expr.startsWith('**', this.index)) return;
  this.index += 2;
  const right = this.gobbleToken() || this.throwError('Expected expression after **');
  env.node = { type: 'BinaryExpression', operator: '**', left: env.node, right };
});

export function failIn(text: string, cause: string): never {
  return fail('input', `In the expression ${quote(text)}: ${cause}`, {
    manual: 'jobs.md#expressions',
  });
}

function checkLimits(text: string): void {
  if (text.length > LIMITS.expressionLength) {
    failIn(text, `it is longer than ${formatCount(LIMITS.expressionLength)} characters.`);
  }
  let depth = 0;
  for (const character of text) {
    if ('(['.includes(character) && ++depth > LIMITS.expressionDepth) failIn(text, TOO_DEEP);
    if (')]'.includes(character)) depth--;
  }
}

export function parseExpression(text: string): Node {
  if (!text.trim()) fail('input', 'The expression is empty. Write a number, or a formula.');
  checkLimits(text);
  try {
    return jsep(text) as Node;
  } catch (error) {
    if (error instanceof RangeError) failIn(text, TOO_DEEP);
    const { description = messageOf(error), index = 0 } = error as {
      description?: string;
      index?: number;
    };
    const where = index < text.length ? `at character ${index + 1}` : 'at the end';
    return failIn(text, `${description.replace(/^./, (c) => c.toLowerCase())} ${where}.`);
  }
}
