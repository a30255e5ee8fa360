import { bare, calleeOf, type Node } from '../../clang/tree';
import { isFloating } from '../../clang/types';
import { allNodes, areAlike, isDead } from '../code';
import type { Cure, Finding, Subject } from '../finding';

/** Each promises that no value is NaN or infinite. Beside it: what else it allows. */
const PROMISES = new Map([
  ['-cl-fast-relaxed-math', '-cl-unsafe-math-optimizations'],
  ['-cl-finite-math-only', ''],
]);

/** How to name a test for NaN or infinity, if `node` is one. */
function testIn(node: Node): string | undefined {
  const name = calleeOf(node) ?? '';
  if (/^is(?:nan|inf|finite|(?:un)?ordered)$/.test(name)) return `the ${name} test`;
  if (node.operator !== '==' && node.operator !== '!=') return undefined;
  const [left, right] = node.children as [Node, Node];
  if (isFloating(left.type) && areAlike(left, right)) return 'this test for NaN';
  const infinite = [left, right].some((side) =>
    /^__builtin_(?:inf|huge_val)/.test(calleeOf(bare(side)) ?? ''),
  );
  return infinite ? 'this test for infinity' : undefined;
}

export function fastMathNan({ analysis, options, job }: Subject): Finding[] {
  const promises = options.filter((option) => PROMISES.has(option));
  if (!promises.length) return [];
  const words = job.options?.split(' ') ?? [];
  const value = words
    .map((word) => PROMISES.get(word) ?? word)
    .join(' ')
    .trim();
  const instead = promises.map((option) => PROMISES.get(option)).find(Boolean);
  const cure: Cure = {
    title: instead ? `Build with ${instead} instead` : `Build without ${promises[0]}`,
    job: [{ path: ['options'], value: value || undefined }],
  };
  return allNodes(analysis).flatMap((node) => {
    const test = testIn(node);
    if (!test || isDead(node)) return [];
    return {
      at: node,
      message: `${promises[0]} lets the compiler assume that no value is NaN or infinite, so it may drop ${test}.`,
      cures: promises.every((option) => words.includes(option)) ? [cure] : [],
    };
  });
}
