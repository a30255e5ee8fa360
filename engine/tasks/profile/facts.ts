import { volumeOf } from '../../../shared/sizes';
import { bare, parametersOf, type Node, type Type } from '../../clang/tree';
import { scalarOf } from '../../clang/types';
import type { Block } from '../../counting/blocks';
import type { CountedStep } from '../../counting/count';
import type { Footprint, SiteTally } from '../../counting/layout';
import type { Operation } from '../../counting/operations';
import type { Deed } from '../../counting/sites';
import { imageTraffic } from '../../counting/work';
import { axesOf, sizeOf } from '../../probes/program/layout';
import { functionOf, isLoop } from '../../probes/program/nodes';
import { spaceOf } from '../../probes/safety/names';

export interface Line {
  readonly file: string;
  readonly line: number;
}

/** Where the lanes of a warp go different ways. */
export interface Parting extends Line {
  readonly isLoop: boolean;
}

export interface AccessFact {
  readonly mode: 'read' | 'write' | 'update';
  readonly space: string;
  readonly name: string;
  /** Of an array of several axes: their lengths, and the bytes of a row. */
  readonly rows?: { readonly axes: readonly number[]; readonly bytes: number };
  readonly isMember: boolean;
  /** How many reads like it a warp has under way at once. */
  readonly overlap: number;
}

/** One thing that a line does, and how often. */
export interface Fact extends Line {
  readonly tally: SiteTally;
  readonly isStatement?: boolean;
  readonly parting?: Parting;
  readonly operation?: Operation;
  readonly access?: AccessFact;
  /** Its part of the distinct bytes of images. */
  readonly imageBytes?: number;
}

/** All that a verdict on one step's launches rests on, as plain data. */
export interface KernelFacts
  extends Line, Pick<CountedStep, 'groups' | 'local' | 'localChosen' | 'localMemory'> {
  readonly items: number;
  readonly takesDoubles: boolean;
  readonly footprints: readonly Footprint[];
  readonly facts: readonly Fact[];
}

/** Compilers unroll a loop about this far, and start its passes' reads together if it writes nothing. */
const UNROLLED_READS = 3;
/** A block with fewer of its lanes than this share of the one before has parted from the rest. */
const PARTED = 0.9;

function holdsDoubles(type: Type | undefined, depth = 0): boolean {
  if (!type || depth > 4) return false;
  if (type.kind === 'pointer') return holdsDoubles(type.target, depth + 1);
  if (type.kind === 'array') return holdsDoubles(type.element, depth);
  if (type.kind !== 'record') return scalarOf(type) === 'double';
  return !!type.declaration?.children.some((field) => holdsDoubles(field.type, depth + 1));
}

export function factsOf(step: CountedStep, lanes: number): KernelFacts {
  const { program, sites, groups, local, localChosen, localMemory, footprints } = step;
  const { subject, blocks } = program;
  const kernel = subject.graph.kernels.find((node) => subject.nameOf(node) === step.kernel)!;
  const reached = new Set(subject.graph.nodesUnder(kernel));
  const callers = new Map([...reached].reverse().map((call) => [subject.graph.called(call), call]));
  const deeds = program.deeds.filter(({ node }) => reached.has(node));
  const fullLanes = volumeOf(local) / Math.ceil(volumeOf(local) / lanes);

  function lineOf(node: Node): Line {
    const { file, line } = subject.flat.placeOf(node);
    return file && line
      ? { file, line }
      : node.parent
        ? lineOf(node.parent)
        : { file: '', line: 1 };
  }

  /** The lanes of a warp that are in a block. Nothing for one that counts nothing. */
  function lanesIn(block: Block): number | undefined {
    const { executions = 0, requests = 0 } = sites[program.siteOf(block) ?? -1] ?? {};
    return requests ? executions / requests : undefined;
  }

  /** The branch on the way to a node at which the most lanes are lost. */
  function partingOf(node: Node): Parting | undefined {
    let worst: { kept: number; branch: Node } | undefined;
    for (let at: Node | undefined = node; at; at = callers.get(functionOf(at))) {
      for (let block = blocks.of(at); block.from; block = block.from) {
        let before = block.from;
        while (before.from && !lanesIn(before)) before = before.from;
        const kept = (lanesIn(block) ?? NaN) / (lanesIn(before) ?? fullLanes);
        if (kept < (worst?.kept ?? PARTED)) worst = { kept, branch: block.branch! };
      }
    }
    return worst && { ...lineOf(worst.branch), isLoop: isLoop(worst.branch) };
  }

  function accessOf({ node, site, block, access }: Deed): AccessFact | undefined {
    const memory = subject.memoryOf(sites[site]!.region ?? -1);
    if (!access || !memory) return undefined;
    const { mode, loop } = access;
    const mayAlias = ({ access: other }: Deed) =>
      other && other.loop === loop && other.space === access.space && other.mode !== 'read';
    const [axes, space] = [axesOf(memory.type!), spaceOf(memory)];
    const beside = deeds.filter((deed) => deed.block === block && deed.access?.mode === 'read');
    const bytes = sizeOf(memory.type!) / volumeOf(axes.slice(0, -1));
    return {
      mode,
      space,
      name: memory.name!,
      rows: axes.length > 1 ? { axes, bytes } : undefined,
      isMember:
        /^(?:Member|ExtVectorElement)Expr$/.test(bare(node).kind) || node.type?.kind === 'record',
      overlap: Math.max(1, beside.length) * (loop && !deeds.some(mayAlias) ? UNROLLED_READS : 1),
    };
  }

  const partings = new Map<Block, Parting | undefined>();
  const images = deeds.filter(({ image }) => image);
  const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
  const imageBytes = sum(imageTraffic(step).map(({ distinct }) => distinct));
  const imagePasses = sum(images.map(({ site }) => sites[site]!.executions));
  const facts = deeds.map((deed): Fact => {
    const { node, site, block, isStatement, operation, image } = deed;
    if (!partings.has(block)) partings.set(block, partingOf(node));
    const tally = sites[site]!;
    return {
      ...lineOf(node),
      tally,
      isStatement,
      operation,
      parting: partings.get(block),
      access: accessOf(deed),
      imageBytes: image && (imageBytes * tally.executions) / (imagePasses || 1),
    };
  });
  return {
    ...lineOf(kernel),
    ...{ groups, local, localChosen, localMemory, footprints, facts },
    items: volumeOf(local),
    takesDoubles: parametersOf(kernel).some(({ type }) => holdsDoubles(type)),
  };
}
