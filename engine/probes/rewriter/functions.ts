import { bodyOf, parametersOf, type Node, type Type } from '../../clang/tree';
import { GROUP_MACRO, type KernelPlan } from '../layout';
import type { Code } from '../probe';
import { sizeOf } from '../program/layout';
import { hasRegion } from '../program/origins';
import { zeroOf } from './accesses';
import { functionName } from './calls';
import { blockInLockstep, offFor, wake } from './lockstep';
import { END, pragmasBefore, RESULT } from './statement-parts';
import { block } from './statements';
import type { Writer } from './writer';

/** A function's body, rewritten once, and the regions that it keeps. */
export interface Body {
  readonly definition: Node;
  readonly text: Code;
  readonly companions: ReadonlySet<Code>;
}

const resultOf = ({ type }: Node) => (type as Type & { kind: 'function' }).result;

export function rewriteBody(writer: Writer, definition: Node): Body {
  const { graph, lockstep } = writer.subject;
  const companions = (writer.companions = new Set());
  const together = lockstep && graph.meets(definition);
  const statements = (together ? blockInLockstep : block)(writer, bodyOf(definition)!);
  const type = resultOf(definition);
  const result = type.text === 'void' ? undefined : { text: RESULT, type };
  const text = [
    result ? `${type.text.replace(/^const |\bconst$/, '')} ${RESULT} = ${zeroOf(type)};` : '',
    ...writer.ask((probe) => probe.enter?.(definition)),
    statements.replace(/^(?:\s*#.*\n)+/, ''),
    `${END}: ; ${together ? wake(offFor(writer, definition)) : ''}`,
    ...writer.ask((probe) => probe.leave?.(definition, result)),
  ];
  return { definition, text: text.join('\n'), companions };
}

function parameterText({ subject: { flat } }: Writer, definition: Node): Code[] {
  return parametersOf(definition).length ? [flat.bracketed(definition.at!.offset)] : [];
}

/** The start of a body: its own first pragmas, and its regions other than `given`. */
function opening(writer: Writer, { definition, companions }: Body, given: readonly Code[]): Code {
  const own = [...companions].filter((name) => !given.includes(name));
  const declared = own.map((name) => `clwb_region ${name} = {0};`).join(' ');
  return `{${pragmasBefore(writer, bodyOf(definition)!, 0)} ${declared}`;
}

export function asFunction(writer: Writer, body: Body): Code {
  const { definition } = body;
  const given = parametersOf(definition)
    .filter(({ type }) => hasRegion(type))
    .map((parameter) => writer.companion(parameter));
  const regions = given.map((name) => `clwb_region ${name}`);
  const parameters = ['CLWB_CONTEXT', ...parameterText(writer, definition), ...regions];
  const { text: type } = resultOf(definition);
  const head = `static ${type} ${functionName(writer, definition)}(${parameters.join(', ')})`;
  const end = type === 'void' ? '' : `return ${RESULT};`;
  return `${head} ${opening(writer, body, given)}\n${body.text}\n${end} }`;
}

function attributesOf({ subject: { flat } }: Writer, kernel: Node): Code {
  const required = kernel.children.filter(({ kind }) => /Reqd\w+Attr$/.test(kind));
  const own = required.map((node) => `__attribute__((${flat.sourceOf(node)}))`).join(' ');
  if (required.some(({ kind }) => kind === 'ReqdWorkGroupSizeAttr')) return own;
  return `${own}\n#ifdef ${GROUP_MACRO}\n__attribute__((reqd_work_group_size(${GROUP_MACRO})))\n#endif\n`;
}

export function asKernel(writer: Writer, body: Body): { text: Code; plan: KernelPlan } {
  const { subject } = writer;
  const { definition: kernel } = body;
  const [parameters, given] = [parametersOf(kernel), subject.givenTo(kernel)];
  const isLocal = ({ type }: Node) =>
    (type!.kind === 'pointer' ? type!.target : type!).space === 'local';
  const grouped = subject.graph.meets(kernel) || given.some(isLocal);
  const regions = given.map((memory, place) => {
    const [name, id] = [writer.companion(memory), subject.idOf(memory)];
    const read = `clwb_region ${name} = clwb_given(clwb, ${place}, ${id});`;
    if (memory.kind === 'VarDecl' || memory.type!.kind !== 'pointer') return read;
    const { space } = memory.type!.target;
    const known = space === 'constant' ? '' : `CLWB_KNOW(${space}, ${place}, ${name});`;
    return `${read} ${name}.base = (ulong)${memory.name}; ${known}`;
  });

  const name = `clwb_kernel_${kernel.name}`;
  const all = [...parameterText(writer, kernel), 'CLWB_PARAMETERS'];
  const text = [
    `__kernel ${attributesOf(writer, kernel)} void ${name}(${all.join(', ')})`,
    opening(
      writer,
      body,
      given.map((memory) => writer.companion(memory)),
    ),
    `CLWB_START; ${grouped ? 'clwb_take_slot(clwb);' : ''}`,
    ...regions,
    ...writer.ask((probe) => probe.start?.(kernel)),
    body.text,
    grouped ? 'barrier(CLK_GLOBAL_MEM_FENCE);' : '',
    ...writer.ask((probe) => probe.finish?.(kernel)),
    grouped ? 'clwb_leave_slot(clwb); }' : '}',
  ];
  const described = given.map((memory) =>
    memory.kind === 'VarDecl'
      ? { bytes: sizeOf(memory.type!) }
      : { argument: parameters.indexOf(memory) },
  );
  return { text: text.join('\n'), plan: { name, regions: described, grouped } };
}
