// Right programs that order their accesses with atomic functions, and not with barriers.
import { argumentsOf, nodesIn, type Node } from '../../../../clang/tree';
import { functionOf, rootOf, userOf } from '../../../../probes/program/nodes';
import type { Subject } from '../../../../probes/subject';

/** In lines. */
const LONGEST_RETRY = 10;
const FENCE = /^(?:(?:read_|write_)?mem_fence|atomic_work_item_fence)$/;
const SWAP = /^atom(?:ic)?_(?:cmp)?xchg$/;
const ORDERED = /^atomic_(?:load|exchange|compare_exchange|fetch|flag_test)/;
/** These make a stale read before them harmless: they try again, or change nothing. */
const FORGIVING = /^atom(?:ic)?_(?:fetch_)?(?:cmpxchg|xchg|compare_exchange|min|max|or|and)/;

export function isResultUsed(call: Node): boolean {
  const { kind, operator, children } = userOf(call)!;
  const isTest = /^(?:If|While|Do|For|Switch)Stmt$/.test(kind) && call.parent === userOf(call);
  if (isTest) return children[{ DoStmt: 1, ForStmt: 2 }[kind as string] ?? 0] === call;
  return operator !== 'ToVoid' && !/^(?:Compound|Case|Default|Label)Stmt$/.test(kind);
}

/** Whether a kernel hands data from one work-item to another through a flag, a counter or a lock. */
export function handsOver({ graph }: Subject, kernel: Node): boolean {
  const calls = graph.nodesUnder(kernel).flatMap((node) => {
    const name = graph.builtin(node);
    return name ? { node, name, used: isResultUsed(node) } : [];
  });
  const atomics = calls.filter(({ name }) => name.startsWith('atom') && !FENCE.test(name));
  const heeded = atomics.filter(({ used }) => used);
  const isRelaxed = (call: Node) =>
    nodesIn(call).some(({ name }) => name === 'memory_order_relaxed');
  const locks =
    heeded.some(({ name }) => SWAP.test(name)) &&
    atomics.some(({ name, used }) => SWAP.test(name) && !used);
  return (
    locks ||
    (heeded.length > 0 && calls.some(({ name }) => FENCE.test(name))) ||
    heeded.some(({ node, name }) => ORDERED.test(name) && !isRelaxed(node))
  );
}

/** Whether a plain read only looks before an atomic function does the work, and may be stale. */
export function isPeek({ graph }: Subject, read: Node): boolean {
  if (read.type?.volatile) return true;
  const [root, { line, offset }] = [rootOf(read), read.begin!];
  const later = graph.nodesOf(functionOf(read)).filter(({ kind, end }) => {
    return kind === 'CallExpr' && end!.offset > offset && end!.line <= line + LONGEST_RETRY;
  });
  const barrier = later.findIndex((call) => graph.isMeetingCall(call));
  return later
    .slice(0, barrier < 0 ? undefined : barrier)
    .some(
      (call) => FORGIVING.test(graph.builtin(call) ?? '') && rootOf(argumentsOf(call)[0]!) === root,
    );
}
