import { argumentsOf, type Node } from '../../clang/tree';
import { builtinNameOf } from '../../clang/types';
import type { Access, Code, Value } from '../probe';
import type { MeetingKind } from '../program/builtins';
import { unitOf } from '../program/layout';
import { isConstant } from '../program/nodes';
import { guardsOf, isHoldable, notesOf, zeroOf } from './accesses';
import { pointedBy, unconverted } from './builtin-calls';
import { rootBehind } from './places';
import { guarded, sequence, type Writer } from './writer';

const ALL_FENCES = '(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)';

/** An argument of a call that switched-off work-items make too. They pass a zero. */
export function heldIfOn(writer: Writer, node: Node, setup: Code[], then = ''): Code {
  if (!isHoldable(node.type) || (isConstant(node) && !then)) return writer.value(node);
  const name = writer.name();
  setup.push(`${writer.typeOf(node)} ${name} = ${zeroOf(node.type)};`);
  setup.push(guarded(['!clwb->off'], [`${name} = ${writer.value(node)};`, then]));
  return name;
}

/** The work-items share the copy out, so that each element is an access like any other. */
function copyOf(writer: Writer, node: Node): Code {
  const setup: Code[] = [];
  const given = argumentsOf(node).map(unconverted);
  const [to, from, count, stride = '1'] = given.slice(0, -1).map((n) => writer.held(n, setup));
  const [index, type] = [writer.name(), pointedBy(given[0]!)];
  const value: Value = { text: writer.name(), type };

  const side = (mode: Access['mode'], pointer: Node, base: Code): Code => {
    const name = writer.name();
    const step = pointedBy(pointer).space === 'local' ? '' : ` * ${stride}`;
    const steps = [`${writer.typeOf(pointer)} ${name} = ${base} + ${index}${step};`];
    const [lvalue, bytes] = [`(*${name})`, `sizeof *${name}`];
    const parts = [{ offset: '0', bytes, unit: unitOf(type) }];
    const root = rootBehind(writer, pointer, name, steps);
    const place = { address: `(ulong)${name}`, bytes, indices: [], parts, lvalue };
    const access: Access = { ...root, ...place, node: pointer, mode, value };
    const move = mode === 'read' ? `${value.text} = ${lvalue};` : `${lvalue} = ${value.text};`;
    steps.push(guarded(guardsOf(writer, access), [move, ...notesOf(writer, access)]));
    return steps.join(' ');
  };
  const loop = `for (size_t ${index} = clwb->place; ${index} < ${count} && !clwb->off; ${index} += clwb->present)`;
  const body = [side('read', given[1]!, from!), side('write', given[0]!, to!)].join(' ');
  const copy = `${loop} { ${builtinNameOf(type)} ${value.text} = 0; ${body} }`;
  return guarded(['!clwb->off'], [...setup, `(void)(${writer.value(given.at(-1)!)});`, copy]);
}

/** A barrier, an asynchronous copy or its wait, or a function of the whole work-group. */
export function rewriteMeeting(writer: Writer, node: Node, name: string, kind: MeetingKind): Code {
  const setup: Code[] = [];
  const given = kind === 'copy' ? [] : argumentsOf(node).map(unconverted);
  const values = given.map((argument) => heldIfOn(writer, argument, setup));
  const fences = kind === 'barrier' ? values[0]! : ALL_FENCES;
  const [sides, result] = [writer.name(), writer.name()];
  setup.push(`uint ${sides} = clwb_meet(clwb);`);
  const meeting = { node, kind, fences, partial: `(${sides} == (CLWB_ON | CLWB_OFF))` };
  setup.push(...writer.ask((probe) => probe.meeting?.(meeting)));
  if (kind === 'copy')
    return sequence([...setup, copyOf(writer, node), `event_t ${result} = 0;`], result);
  return sequence(setup, kind === 'collective' ? `${name}(${values.join(', ')})` : undefined);
}
