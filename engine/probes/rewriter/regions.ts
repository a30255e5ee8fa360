import { integerOf } from '../../clang/constant';
import { bare, initialValueOf, type Node } from '../../clang/tree';
import { REGION, SAMPLER } from '../layout';
import type { Code } from '../probe';
import { isSampler, type Lead } from '../program/origins';
import { sequence, type Writer } from './writer';

const UNBOUNDED = {
  null: `clwb_region_at(0, 0, ${REGION.null})`,
  unknown: `clwb_region_at(0, 0, ${REGION.unknown})`,
  literal: `clwb_region_at(0, -1, ${REGION.unchecked})`,
};

/** A sampler's region holds its flags, in `bytes`. One that is not known passes every test. */
function fixedSampler(sampler: Node): Code {
  const { target } = bare(sampler);
  const flags = integerOf(bare((target && initialValueOf(target)) ?? sampler));
  return `clwb_region_at(0, ${flags ?? SAMPLER.clamp | SAMPLER.nearest}, ${REGION.unchecked})`;
}

export function regionOfVariable(writer: Writer, variable: Node): Code {
  const address = `(ulong)&${variable.name}`;
  return variable.type!.space === 'local'
    ? `clwb_placed(${writer.companion(variable)}, ${address}, sizeof ${variable.name})`
    : `clwb_region_at(${address}, sizeof ${variable.name}, ${writer.subject.idOf(variable)})`;
}

const isNoted = ({ kind }: Lead) =>
  kind === 'either' || kind === 'converted' || kind === 'returned';

/** The region of a pointer, an image or a sampler. It holds once the expression has been evaluated. */
export function regionOf(writer: Writer, node: Node): Code {
  const lead = writer.subject.origins.leadOf(node);
  if (lead.kind === 'variable') return writer.companion(lead.node);
  if (lead.kind === 'same') return regionOf(writer, lead.node);
  if (isSampler(node.type)) return fixedSampler(node);
  if (lead.kind === 'memory') return regionOfVariable(writer, lead.node);
  return isNoted(lead) ? writer.companion(node) : UNBOUNDED[lead.kind as keyof typeof UNBOUNDED];
}

/** Whether an expression's region is the same before and after it is evaluated. */
export function hasSteadyRegion(writer: Writer, node: Node): boolean {
  const lead = writer.subject.origins.leadOf(node);
  return lead.kind === 'same' ? hasSteadyRegion(writer, lead.node) : !isNoted(lead);
}

/** Evaluates a pointer as `type`, and keeps its region in `companion`. */
export function keepingRegion(writer: Writer, pointer: Node, type: Code, companion: Code): Code {
  const name = writer.name();
  const held = `${type} ${name} = ${writer.value(pointer)};`;
  return sequence([held, `${companion} = ${regionOf(writer, pointer)};`], name);
}

/** A pointer whose region depends on how it is evaluated notes that region as it goes. */
export function notingRegion(writer: Writer, node: Node, plain: () => Code): Code {
  const lead = writer.subject.origins.leadOf(node);
  if (!isNoted(lead)) return plain();
  const companion = writer.companion(node);
  const type = writer.typeOf(node);
  if (lead.kind === 'either') {
    const [yes, no] = lead.nodes.map((side) => keepingRegion(writer, side, type, companion));
    return `(${writer.value(node.children[0]!)} ? ${yes} : ${no})`;
  }
  const name = writer.name();
  if (lead.kind !== 'converted')
    return sequence([`${type} ${name} = ${plain()};`, `${companion} = clwb->returned;`], name);

  // The same place may have another number in the generic address space.
  const { space = 'generic' } = node.type!.kind === 'pointer' ? node.type!.target : {};
  const shift = `(ulong)(const volatile __${space} void *)${name} - (ulong)${name}`;
  const held = `${writer.typeOf(lead.node)} ${name} = ${writer.value(lead.node)};`;
  const noted = `${companion} = ${regionOf(writer, lead.node)}; ${companion}.base += ${shift};`;
  return sequence(
    [held, noted],
    writer.spliced(node, [lead.node], () => name),
  );
}
