import type { Node } from '../../clang/tree';
import type { Code } from '../probe';
import { enclosing, functionOf, isLoop } from '../program/nodes';
import { inLockstep, offFor, stretchEnd } from './lockstep';
import {
  declaration,
  END,
  loopParts,
  loopProbes,
  pragmasBefore,
  returning,
  stepOf,
  targetOf,
} from './statement-parts';
import { guarded, sequence, type Writer } from './writer';

export const block = (writer: Writer, node: Node): Code =>
  node.children
    .map((child, i) => pragmasBefore(writer, node, i) + writer.statement(child))
    .join('\n');

function loop(writer: Writer, node: Node): Code {
  const { start, test, step, body } = loopParts(node);
  const announced = (part: Node) => {
    const [before, value] = [stepOf(writer, part), writer.value(part)];
    return before ? sequence([before], value) : `(${value})`;
  };
  const first = start ? writer.statement(start) : '';
  const { before, guards, after } = loopProbes(writer, node);
  const goesOn = [...(test ? [announced(test)] : []), ...guards].join(' && ');
  const passes = `{ ${writer.statement(body)} }`;
  const text =
    node.kind === 'DoStmt'
      ? `do ${passes} while (${goesOn});`
      : `for (; ${goesOn}; ${step ? announced(step) : ''}) ${passes}`;
  return `{ ${first} ${before}\n${text} ${after} }`;
}

function jump(writer: Writer, node: Node): Code {
  const { graph, lockstep, flat } = writer.subject;
  const target = targetOf(node)!;
  const first = node.kind === 'ReturnStmt' ? returning(writer, node) : '';
  if (!lockstep || !graph.meets(target))
    return node.kind === 'ReturnStmt' ? `${first} goto ${END};` : `${flat.sourceOf(node)};`;
  const stretch = graph.meets(node.parent!)
    ? node
    : enclosing(node, (above) => graph.meets(above.parent!))!;
  const off = offFor(writer, target, node.kind === 'ContinueStmt');
  return `${first} if (!clwb->off) clwb->off = ${off}; goto ${stretchEnd(writer, stretch)};`;
}

function goto(writer: Writer, node: Node): Code {
  const { flat, graph } = writer.subject;
  const text = flat.sourceOf(node);
  const isLabel = ({ kind, name }: Node) => kind === 'LabelStmt' && text.endsWith(` ${name}`);
  const label = graph.nodesOf(functionOf(node)).find(isLabel);
  if (label && label.begin!.offset > node.begin!.offset) return `${text};`;
  const { before, guards, after } = loopProbes(writer, node);
  return `{ ${before} ${guarded(guards, [`${text};`])} ${after} }`;
}

/** A statement as every work-item would run it by itself. */
export function plainStatement(writer: Writer, node: Node): Code {
  const { kind, children } = node;
  const { subject } = writer;
  const inner = (child: Node | undefined) => (child ? `{ ${writer.statement(child)} }` : '{}');
  if (isLoop(node)) return loop(writer, node);
  if (kind === 'CompoundStmt') return `{${block(writer, node)}}`;
  if (kind === 'NullStmt') return ';';
  if (kind === 'AttributedStmt') return writer.statement(children.at(-1)!);
  if (/^(?:Case|Default|Label)Stmt$/.test(kind)) {
    const labelled = children.at(-1)!;
    const label = subject.flat.text.slice(node.begin!.offset, labelled.begin!.offset);
    return `${label}; ${writer.statement(labelled)}`;
  }

  const step = stepOf(writer, node);
  switch (kind) {
    case 'DeclStmt':
      return `${step} ${declaration(writer, node)}`;
    case 'IfStmt':
      return `${step} if (${writer.value(children[0]!)}) ${inner(children[1])} else ${inner(children[2])}`;
    case 'SwitchStmt':
      return `${step} switch (${writer.value(children[0]!)}) ${inner(children[1])}`;
    case 'ReturnStmt':
    case 'BreakStmt':
    case 'ContinueStmt':
      return `${step} ${jump(writer, node)}`;
    case 'GotoStmt':
      return `${step} ${goto(writer, node)}`;
    case 'GCCAsmStmt':
      subject.skipCall(node, 'What inline assembly reads and writes was not followed: %.');
      return `${step} ${subject.flat.sourceOf(node)};`;
    default:
      return `${step} ${writer.value(node)};`;
  }
}

export const rewriteStatement = (writer: Writer, node: Node): Code =>
  writer.subject.lockstep && writer.subject.graph.meets(node)
    ? inLockstep(writer, node, plainStatement)
    : plainStatement(writer, node);
