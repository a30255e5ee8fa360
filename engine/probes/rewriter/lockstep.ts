// A device can't survive a barrier that only some work-items reach, let alone report one. So all of
// a group take every branch with a barrier, and every pass that one of them makes. Those that would
// not have are switched off: `clwb->off` names the place where they wake, and they skip all other code.
import { integerOf } from '../../clang/constant';
import { nodesIn, type Node } from '../../clang/tree';
import type { Code } from '../probe';
import { isLoop } from '../program/nodes';
import { isHoldable } from './accesses';
import { loopParts, loopProbes, pragmasBefore, stepOf } from './statement-parts';
import type { Writer } from './writer';

type Plain = (writer: Writer, node: Node) => Code;

/** The value of `off` that ends with a statement or a function, or with one pass of a loop. */
export const offFor = (writer: Writer, node: Node, pass = false): number =>
  2 * writer.idOf(node) + Number(pass);

export const wake = (off: number): Code => `if (clwb->off == ${off}) clwb->off = 0;`;

const switchOff = (unless: Code, off: number): Code =>
  `if (!clwb->off && !(${unless})) clwb->off = ${off};`;

/** The label after the statements with no barrier that stand together with `node`. */
export function stretchEnd(writer: Writer, node: Node): Code {
  const { kind, children } = node.parent!;
  const { graph } = writer.subject;
  let last = node;
  if (kind === 'CompoundStmt' && !graph.meets(node)) {
    for (const next of children.slice(children.indexOf(node) + 1)) {
      if (graph.meets(next)) break;
      last = next;
    }
  }
  return `clwb_after_${writer.idOf(last)}`;
}

const skippable = (writer: Writer, first: Node, text: Code): Code =>
  `if (clwb->off) goto ${stretchEnd(writer, first)};\n${text}\n${stretchEnd(writer, first)}: ;`;

/** Has every work-item make the calls in `node` that meet. Their results then stand in for them. */
function meetFirst(writer: Writer, node: Node): Code {
  const { graph } = writer.subject;
  const calls = nodesIn(node).filter((inner) => graph.isMeetingCall(inner));
  const innermostFirst = calls.sort((a, b) => a.end!.offset - b.end!.offset);
  const made = innermostFirst.map((call) => {
    const [name, text] = [writer.name(), writer.value(call)];
    const type = isHoldable(call.type) ? writer.typeOf(call) : call.type!.text;
    writer.replace(call, type === 'void' ? '(void)0' : name);
    return type === 'void' ? `${text};` : `${type} ${name} = ${text};`;
  });
  return made.join('\n');
}

/** A statement of any kind, which switched-off work-items pass over or come through. */
export function member(writer: Writer, node: Node): Code {
  const text = writer.statement(node);
  return writer.subject.graph.meets(node) ? text : skippable(writer, node, text);
}

export function blockInLockstep(writer: Writer, node: Node): Code {
  const { graph } = writer.subject;
  const parts = node.children.map((child, i) => {
    const text = pragmasBefore(writer, node, i) + writer.statement(child);
    if (graph.meets(child)) return text;
    const [previous, next] = [node.children[i - 1], node.children[i + 1]];
    const end = () => stretchEnd(writer, child);
    const opens = !previous || graph.meets(previous) ? `if (clwb->off) goto ${end()};\n` : '';
    return `${opens}${text}${!next || graph.meets(next) ? `\n${end()}: ;` : ''}`;
  });
  return parts.join('\n');
}

const announced = (writer: Writer, node: Node, part: Node): Code => {
  const step = stepOf(writer, node);
  return `${step && `if (!clwb->off) { ${step} }`} ${meetFirst(writer, part)}`;
};

function branches(writer: Writer, node: Node): Code {
  const [test, ...sides] = node.children;
  const fixed = integerOf(test!);
  if (fixed !== undefined) {
    const side = sides[fixed ? 0 : 1];
    return side ? `{ ${member(writer, side)} }` : '';
  }
  const [taken, off] = [writer.name(), offFor(writer, node)];
  const tested = `${announced(writer, node, test!)} bool ${taken} = !clwb->off && (${writer.value(test!)});`;
  // Even a branch that none takes is passed through: PoCL's build time doubles with each that is not.
  const texts = sides.map(
    (side, i) =>
      `${switchOff(i ? `!${taken}` : taken, off)} { ${member(writer, side)} } ${wake(off)}`,
  );
  return `{ ${tested}\n${texts.join('\n')} }`;
}

function loop(writer: Writer, node: Node): Code {
  const { start, test, step, body } = loopParts(node);
  const off = offFor(writer, node);
  const first = start ? member(writer, start) : '';
  const { before, guards, after } = loopProbes(writer, node);
  const ready = test ? announced(writer, test, test) : '';
  const goesOn = [...(test ? [`(${writer.value(test)})`] : []), ...guards].join(' && ') || 'true';
  const tested = `${ready} ${switchOff(goesOn, off)} if (!(clwb_meet(clwb) & CLWB_ON)) break;`;
  const pass = `{ ${member(writer, body)} } ${wake(offFor(writer, node, true))}`;
  const parts = node.kind === 'DoStmt' ? [pass, tested] : [tested, pass];
  if (step) parts.push(member(writer, step));
  return `{ ${first} ${before}\nfor (;;) { ${parts.join('\n')} }\n${wake(off)} ${after} }`;
}

/** A statement in which the work-items meet. */
export function inLockstep(writer: Writer, node: Node, plain: Plain): Code {
  if (node.kind === 'CompoundStmt') return `{${blockInLockstep(writer, node)}}`;
  if (node.kind === 'AttributedStmt') return writer.statement(node.children.at(-1)!);
  if (node.kind === 'IfStmt') return branches(writer, node);
  if (isLoop(node)) return loop(writer, node);
  const first = announced(writer, node, node);
  return `${first}\n${skippable(writer, node, plain(writer, node))}`;
}
