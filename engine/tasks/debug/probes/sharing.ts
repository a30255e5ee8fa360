import type { Node } from '../../../clang/tree';
import type { Access } from '../../../probes/probe';
import { functionOf } from '../../../probes/program/nodes';
import type { MemoryOrigin } from '../../../probes/program/origins';
import type { Subject } from '../../../probes/subject';

/** Learns from a program's accesses whether a kernel's work-groups can hear of each other. */
export class Sharing {
  private readonly accesses: Access[] = [];

  constructor(private readonly subject: Subject) {}

  add(access: Access): void {
    if (access.space === 'global' || access.space === 'generic') this.accesses.push(access);
  }

  /** It reads no global memory that it writes, prints nothing, and can be ended at its start. */
  isIndependent(kernel: Node): boolean {
    const { graph, lockstep, unseen } = this.subject;
    const nodes = graph.nodesUnder(kernel);
    const isHeard = (node: Node) =>
      unseen.includes(node) ||
      graph.builtin(node) === 'printf' ||
      !!node.type?.text.includes('read_write');
    if (nodes.some(isHeard) || (!lockstep && graph.meets(kernel))) return false;
    const functions = new Set(nodes.filter(({ kind }) => kind === 'FunctionDecl'));
    const own = this.accesses.filter(({ node }) => functions.has(functionOf(node)!));
    const memoryOf = (unless: Access['mode']): MemoryOrigin[] =>
      own.flatMap(({ mode, origins }) => (mode === unless ? [] : [...origins]));
    const [read, written] = [memoryOf('write'), memoryOf('read')];
    return ![...read, ...written].includes('unknown') && !read.some((one) => written.includes(one));
  }
}
