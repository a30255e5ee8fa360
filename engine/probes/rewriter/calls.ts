import { argumentsOf, type Node } from '../../clang/tree';
import type { Code } from '../probe';
import { ignoresPointers, meetingKindOf, memoryUseOf } from '../program/builtins';
import { passedTo } from '../program/calls';
import { isConstant } from '../program/nodes';
import { hasRegion, isImage } from '../program/origins';
import { isHoldable } from './accesses';
import { rewriteImageCall, rewriteMemoryCall } from './builtin-calls';
import { heldIfOn, rewriteMeeting } from './meetings';
import { hasSteadyRegion, regionOf } from './regions';
import { sequence, type Writer } from './writer';

export const functionName = (writer: Writer, definition: Node): Code =>
  `clwb_${writer.idOf(definition)}_${definition.name}`;

/** The context goes first, and the region of each pointer, image and sampler last. */
function ownCall(writer: Writer, node: Node, definition: Node): Code {
  const [setup, regions]: [Code[], Code[]] = [[], []];
  const meets = writer.subject.graph.meets(definition);
  const values = passedTo(definition, node).map(([parameter, argument]) => {
    const region = hasRegion(parameter.type) ? regionOf(writer, argument) : undefined;
    const stays = !isHoldable(argument.type) || isConstant(argument);
    if (region && meets && !stays) {
      const kept = writer.name();
      setup.push(`clwb_region ${kept} = {0};`);
      regions.push(kept);
      return heldIfOn(writer, argument, setup, `${kept} = ${region};`);
    }
    if (region) regions.push(region);
    if (meets) return heldIfOn(writer, argument, setup);
    const isLate = region && !stays && !hasSteadyRegion(writer, argument);
    return isLate ? writer.held(argument, setup) : writer.value(argument);
  });
  const call = `${functionName(writer, definition)}(${['clwb', ...values, ...regions].join(', ')})`;
  return setup.length ? sequence(setup, call) : call;
}

/** Nothing for a call that needs no more than its arguments rewritten. */
export function rewriteCall(writer: Writer, node: Node): Code | undefined {
  const { subject } = writer;
  const definition = subject.graph.called(node);
  if (definition) return ownCall(writer, node, definition);
  const name = subject.graph.builtin(node) ?? '';
  const given = argumentsOf(node);
  const [meeting, use] = [meetingKindOf(name), memoryUseOf(name)];
  if (meeting) return rewriteMeeting(writer, node, name, meeting);
  if (use && given[use.pointer]?.type?.kind === 'pointer')
    return rewriteMemoryCall(writer, node, name, use);
  if (/^(?:read|write)_image/.test(name) && isImage(given[0]?.type))
    return rewriteImageCall(writer, node, name);
  if (!ignoresPointers(name) && given.some(({ type }) => type?.kind === 'pointer'))
    subject.skipCall(node, `What ${name} reads and writes was not followed: %.`);
  return undefined;
}
