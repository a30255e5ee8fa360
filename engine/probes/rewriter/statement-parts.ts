import { initialValueOf, type Node } from '../../clang/tree';
import type { Code } from '../probe';
import { enclosing, functionOf, isLoop } from '../program/nodes';
import { hasRegion } from '../program/origins';
import { keepingRegion, regionOf, regionOfVariable } from './regions';
import type { Writer } from './writer';

/** Where a function keeps what it will return, and the label of its end. */
export const [RESULT, END] = ['clwb_result', 'clwb_end'];

/** What the probes put before a statement. Nothing, the second time that it is asked. */
export function stepOf(writer: Writer, node: Node): Code {
  if (writer.announced.has(node)) return '';
  writer.announced.add(node);
  return writer.ask((probe) => probe.step?.(node)).join(' ');
}

export function loopParts({ kind, children }: Node) {
  const present = children.map((child) => (child.kind === 'Absent' ? undefined : child));
  if (kind === 'ForStmt')
    return { start: present[0], test: present[2], step: present[3], body: present[4]! };
  return kind === 'DoStmt'
    ? { body: present[0]!, test: present[1] }
    : { test: present[0], body: present[1]! };
}

/** What the probes put around a loop, and its test with their guards. */
export function loopProbes(writer: Writer, node: Node) {
  const answers = writer.ask((probe) => probe.loop?.(node));
  const [before, guards, after] = (['before', 'guard', 'after'] as const).map((key) =>
    answers.flatMap((answer) => answer[key] ?? []),
  );
  return { before: before!.join(' '), guards: guards!, after: after!.join(' ') };
}

/** The function, loop or `switch` that a `return`, `break` or `continue` leaves. */
export function targetOf(jump: Node): Node | undefined {
  if (jump.kind === 'ReturnStmt') return functionOf(jump);
  const breaks = jump.kind === 'BreakStmt';
  return enclosing(jump, (above) => isLoop(above) || (breaks && above.kind === 'SwitchStmt'));
}

/** What a `return` does before it jumps. */
export function returning(writer: Writer, node: Node): Code {
  const [value] = node.children;
  if (!value) return '';
  if (value.type?.text === 'void') return `${writer.value(value)};`;
  const stored = `${RESULT} = (${writer.value(value)});`;
  return hasRegion(value.type) ? `${stored} clwb->returned = ${regionOf(writer, value)};` : stored;
}

export function declaration(writer: Writer, node: Node): Code {
  const { origins } = writer.subject;
  const variables = node.children.filter(({ kind }) => kind === 'VarDecl');
  const isComputed = ({ storage, type }: Node) =>
    !storage && type?.space !== 'constant' && type?.text !== 'sampler_t';
  const initials = variables.filter(isComputed).flatMap((one) => initialValueOf(one) ?? []);
  const text = writer.spliced(node, initials, (initial) => {
    const variable = initial.parent!;
    if (!origins.isTracked(variable)) return writer.value(initial);
    const type = `__typeof__(((void)0, ${variable.name}))`;
    return keepingRegion(writer, initial, type, writer.companion(variable));
  });
  const after = variables.flatMap((variable) => {
    const isLocal = variable.type?.space === 'local';
    const place = isLocal ? writer.subject.givenTo(functionOf(node)!).indexOf(variable) : -1;
    const known =
      place < 0 ? [] : [`CLWB_KNOW(local, ${place}, ${regionOfVariable(writer, variable)});`];
    return [...known, ...writer.ask((probe) => probe.declared?.(variable))];
  });
  return [text, ...after].join(' ');
}

/** The pragmas that stand in a block before its statement `index`. */
export function pragmasBefore({ subject: { flat } }: Writer, block: Node, index: number): Code {
  const [previous, next] = [block.children[index - 1], block.children[index]];
  const from = previous?.end ? flat.span(previous)[1] : block.begin!.offset;
  const gap = flat.text.slice(from, (next?.begin ?? block.end!).offset);
  return (gap.match(/^\s*#.*/gm) ?? []).map((pragma) => `\n${pragma}\n`).join('');
}
