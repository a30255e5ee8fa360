import { argumentsOf, bare, type Node } from '../clang/tree';
import type { Access } from '../probes/probe';
import { memoryUseOf } from '../probes/program/builtins';
import { alignmentOf } from '../probes/program/layout';
import { enclosing, isConstant, isLoop, userOf } from '../probes/program/nodes';
import { isImage } from '../probes/program/origins';
import { spaceOf } from '../probes/safety/names';
import type { Subject } from '../probes/subject';
import { REGION } from '../probes/layout';
import { fail } from '../../shared/problem';
import { Blocks, type Block } from './blocks';
import { EVENT, type AccessPlan, type SitePlan } from './layout';
import { operationOf, type Operation } from './operations';
import { Optimised } from './optimised';

const WIDEST_MOVE = 16;

/** Something on a line that is done as often as a site is passed. */
export interface Deed {
  readonly node: Node;
  readonly site: number;
  readonly block: Block;
  readonly isStatement?: boolean;
  readonly operation?: Operation;
  readonly access?: AccessPlan & { readonly space: string; readonly loop?: Node };
  readonly image?: { readonly mode: 'read' | 'write'; readonly argument?: string };
}

/** The places of one program that are counted, and what is done at each. */
export class Sites {
  readonly blocks = new Blocks();
  readonly deeds: Deed[] = [];
  private readonly plans: (AccessPlan | null)[] = [];
  private readonly ofBlocks = new Map<Block, number>();

  constructor(readonly subject: Subject) {}

  /** The site that counts a block. None for one with nothing in it to count. */
  siteOf(block: Block): number | undefined {
    return this.ofBlocks.get(block);
  }

  /** Gives a node's block a site. Nothing if it has one already. */
  open(node: Node): number | undefined {
    const block = this.blocks.of(node);
    if (this.ofBlocks.has(block)) return undefined;
    return this.ofBlocks.set(block, this.add(null)).get(block);
  }

  addStatement(node: Node): void {
    const block = this.blocks.of(node);
    this.deeds.push({ node, block, site: this.siteOf(block)!, isStatement: true });
  }

  addAccess({ node, mode, space, value }: Access): number {
    const type = value?.type;
    const width = Math.min(WIDEST_MOVE, type?.kind === 'record' ? alignmentOf(type) : Infinity);
    const site = this.add({ mode, width });
    const access = { mode, width, space, loop: enclosing(node, isLoop) };
    this.deeds.push({ node, site, block: this.blocks.of(node), access });
    return site;
  }

  addImage(node: Node, mode: 'read' | 'write'): number {
    const [origin] = this.subject.origins.of(argumentsOf(node)[0]!);
    const argument = typeof origin === 'object' && isImage(origin.type) ? origin.name : undefined;
    const site = this.add(null);
    this.deeds.push({ node, site, block: this.blocks.of(node), image: { mode, argument } });
    return site;
  }

  /** Once the program is rewritten: notes its operations, and gives what the worker needs. */
  finish(): SitePlan {
    const { subject } = this;
    const { graph, flat } = subject;
    const relaxed = flat.options.some((option) => /fast-relaxed-math|unsafe-math/.test(option));
    const optimised = new Optimised(subject);
    for (const node of graph.nodesOf()) {
      const block = this.blocks.of(node);
      const [site, made] = [this.siteOf(block), operationOf(node, graph.builtin(node), relaxed)];
      if (site === undefined || !made || !node.begin || isUnevaluated(node)) continue;
      const operation = { ...made, cost: made.cost * optimised.shareOf(node) };
      this.deeds.push({ node, site, block, operation });
    }
    const spaces: Record<number, SitePlan['spaces'][number]> = {};
    for (let id = REGION.first, memory; (memory = subject.memoryOf(id)); id++) {
      if (id < 2 ** (32 - EVENT.itemBits)) spaces[id] = spaceOf(memory) as (typeof spaces)[number];
    }
    const names = (kernels: readonly Node[]) => kernels.map((kernel) => subject.nameOf(kernel));
    const entangled = names(graph.kernels.filter((kernel) => this.isEntangled(kernel)));
    return { kernels: names(graph.kernels), entangled, sites: this.plans, spaces };
  }

  /** Whether what a work-group does may depend on what the others have done in the same launch. */
  private isEntangled(kernel: Node): boolean {
    const { graph, lockstep } = this.subject;
    if (!lockstep && graph.meets(kernel)) return true;
    return graph.nodesUnder(kernel).some((node) => {
      const { operator, children } = node;
      if (operator === 'LValueToRValue')
        return !!children[0]!.type?.volatile && children[0]!.type.space === 'global';
      if (!memoryUseOf(graph.builtin(node) ?? '')?.atomic) return false;
      const pointer = bare(argumentsOf(node)[0]!).type;
      const isLocal = pointer?.kind === 'pointer' && pointer.target.space === 'local';
      return !isLocal && pointer?.space !== 'local' && isUsed(node);
    });
  }

  private add(plan: AccessPlan | null): number {
    if (this.plans.length === 2 ** EVENT.siteBits)
      fail('build', 'The program has more branches and accesses than can be counted.');
    return this.plans.push(plan) - 1;
  }
}

const isUnevaluated = (node: Node) => isConstant(node) || !!enclosing(node, isConstant);

function isUsed(call: Node): boolean {
  const user = userOf(call)!;
  if (user.kind === 'IfStmt' || user.kind === 'SwitchStmt') return bare(user.children[0]!) === call;
  return isLoop(user) ? user.children.at(-1) !== call : user.kind !== 'CompoundStmt';
}
