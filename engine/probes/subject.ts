import { basename } from 'node:path';
import { qualified } from '../../shared/kernel';
import { parametersOf, type Node } from '../clang/tree';
import type { Finding, LaunchNote } from '../findings/model';
import { REGION } from './layout';
import type { Code } from './probe';
import { CallGraph } from './program/calls';
import type { FlatProgram } from './program/flatten';
import { hasRegion, Origins } from './program/origins';

/** A report, as the function that puts it into words is given it. */
export interface Reported {
  readonly launch: LaunchNote;
  readonly item: number;
  readonly values: readonly bigint[];
}

/** Gives a finding, or a sentence on what was not checked. */
export type Wording = (reported: Reported) => Finding | string | undefined;

/** The program that is being rewritten, and what the rewriter and its probes know and note of it. */
export class Subject {
  readonly graph: CallGraph;
  readonly origins: Origins;
  /** Work-items that leave out a barrier are led through it with the rest, switched off. */
  readonly lockstep: boolean;
  /** Code that may write memory without the probes hearing of it. */
  readonly unseen: Node[] = [];
  private readonly memories: Node[] = [];
  private readonly skipped = new Map<string, Node[]>();

  constructor(
    readonly flat: FlatProgram,
    kernels: readonly Node[],
    private readonly program: string | undefined,
    /** By key. */
    private readonly wordings: Wording[],
  ) {
    this.graph = new CallGraph(flat, kernels);
    this.origins = new Origins(this.graph);
    this.lockstep = !this.graph.obstacleToLockstep;
  }

  /** The job's name for a kernel. */
  nameOf(kernel: Node): string {
    return qualified(this.program, kernel.name!);
  }

  /** The `id` of the region of a variable or a kernel's parameter. */
  idOf(memory: Node): number {
    if (!this.memories.includes(memory)) this.memories.push(memory);
    return REGION.first + this.memories.indexOf(memory);
  }

  memoryOf(id: number): Node | undefined {
    return this.memories[id - REGION.first];
  }

  /** The parameters and `__local` variables whose regions the host describes, in the table's order. */
  givenTo(kernel: Node): Node[] {
    const isLocal = ({ kind, type }: Node) => kind === 'VarDecl' && type?.space === 'local';
    const parameters = parametersOf(kernel).filter(({ type }) => hasRegion(type));
    return [...parameters, ...this.graph.nodesOf(kernel).filter(isLocal)];
  }

  /** A new thing that the program can report. */
  key(wording: Wording): number {
    return this.wordings.push(wording) - 1;
  }

  /** The statement that reports up to `LOG.values` integers under a key. */
  report(key: number | Code, values: readonly Code[] = []): Code {
    const all = ['clwb->log', 'clwb->launch', 'clwb->item', key, ...values];
    return `{ if (!clwb->off) clwb_report_${values.length}(${all.join(', ')}); }`;
  }

  /** Notes what can't be followed. `sentence` has a `%` where the lines go. */
  skip(node: Node, sentence: string): void {
    this.skipped.set(sentence, [...(this.skipped.get(sentence) ?? []), node]);
  }

  /** The same, for code that may write any memory unseen. */
  skipCall(node: Node, sentence: string): void {
    this.unseen.push(node);
    this.skip(node, sentence);
  }

  get leftOut(): string[] {
    return [...this.skipped].map(([sentence, nodes]) => {
      const places = nodes.map((node) => this.flat.placeOf(node));
      const lines = [...new Set(places.map(({ file, line }) => `${basename(file ?? '')}:${line}`))];
      const more = lines.length > 3 ? ` and ${lines.length - 3} more` : '';
      return sentence.replace('%', () => lines.slice(0, 3).join(', ') + more);
    });
  }
}
