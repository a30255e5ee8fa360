// Probes that ask one thing of every work-item of a launch.
import type { SourceLine } from '../../../../shared/debug/model';
import type { DeviceDescription } from '../../../../shared/device/model';
import { ProblemError } from '../../../../shared/problem';
import type { Node } from '../../../clang/tree';
import type { Code, Probe } from '../../../probes/probe';
import { functionOf, isLoop } from '../../../probes/program/nodes';
import { loopParts } from '../../../probes/rewriter/statement-parts';
import { safetyProbes } from '../../../probes/safety';
import { pixelOf } from '../../../probes/safety/images';
import type { Subject } from '../../../probes/subject';
import { onDevice, plainType, typeChecker } from '../expression/on-device';
import { ExpressionParser } from '../expression/parse';
import { isNumeric, refuse, type NumericType } from '../expression/value';
import { scopeAt, SymbolTable } from './symbol-table';

export interface Question {
  /** A line on which a statement begins. */
  readonly at: SourceLine;
  readonly expression: string;
  readonly defines: readonly string[];
  /** `first` finds the lowest work-item for which it is true. `values` keeps each one's last. */
  readonly wants: 'first' | 'values';
}

/** Among the work-items of the launch, with the first axis the fastest. */
const LINEAR_ID = [1, 0].reduce(
  (above, axis) =>
    `(${above} * get_global_size(${axis}) + get_global_id(${axis}) - get_global_offset(${axis}))`,
  '(get_global_id(2) - get_global_offset(2))',
);

const isLoopTest = (node: Node) =>
  !!node.parent && isLoop(node.parent) && loopParts(node.parent).test === node;

/** Evaluates an expression at a line. A loop's own line is asked at its test. */
export function expressionProbes(subject: Subject, device: DeviceDescription, question: Question) {
  const { graph } = subject;
  const table = new SymbolTable(subject, device.addressBits / 8);
  const { types, defines } = table.names;
  const tree = new ExpressionParser([...question.defines, ...defines]).parse(question.expression);
  const isOnLine = (node: Node) => {
    const { file, line } = table.lineOf(table.step(node));
    return file === question.at.file && line === question.at.line;
  };
  const tests = graph.nodesOf().filter((node) => isLoopTest(node) && isOnLine(node));
  const asked = new Set<Node>();
  let type: NumericType | undefined;

  function evaluation(node: Node): Code {
    const visible = [...scopeAt(node), ...table.globalsIn(graph.nodesOf())];
    const checker = typeChecker(
      visible.map((variable) => table.describe(variable)),
      types,
    );
    const found = checker.evaluate(tree).type;
    const text = onDevice(tree, checker);
    if (question.wants === 'first') {
      checker.truth(tree);
      const holds =
        found.kind === 'vector' ? `any((${text}) != (${plainType(found).name})0)` : text;
      return `if ((${holds}) && !clwb_bad && clwb->found[0] < ~(uint)${LINEAR_ID}) atomic_max(clwb->found, ~(uint)${LINEAR_ID});`;
    }
    if (!isNumeric(found)) refuse(`A buffer can't hold ${found.name}. Watch a number or a vector.`);
    type ??= plainType(found as NumericType);
    if (type.scalar === 'double' && !device.extensions.includes('cl_khr_fp64'))
      type = { ...type, scalar: 'float' };
    const { name } = (type = plainType(type));
    return `${name} clwb_value = ${text};
if (!clwb_bad) ((__global ${name} *)clwb->values)[${LINEAR_ID}] = clwb_value;
clwb->marks[${LINEAR_ID}] = !clwb_bad;`;
  }

  function ask(node: Node): Code | undefined {
    const definition = functionOf(node) ?? node;
    if (asked.has(definition) || !(tests.length ? tests.includes(node) : isOnLine(node)))
      return undefined;
    asked.add(definition);
    try {
      return `if (!clwb->off && clwb->launch[CLWB_ASKED]) { bool clwb_bad = false; ${evaluation(node)} }`;
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      throw new ProblemError(error.problems.map((cause) => ({ ...cause, ...question.at })));
    }
  }

  const buffersOf = (kernel: Node) =>
    subject
      .givenTo(kernel)
      .map((one, place) => ({ ...one, place }))
      .filter(({ type: given }) => given!.kind === 'pointer' && given!.target.space === 'global');
  const most = Math.max(1, ...graph.kernels.map((kernel) => buffersOf(kernel).length));
  const within = (_: unknown, i: number) =>
    `(bytes <= clwb->sizes[${i}] && address - clwb->bases[${i}] <= clwb->sizes[${i}] - bytes)`;
  const probe: Probe = {
    buffers: { found: 'volatile uint', values: 'uchar', marks: 'uchar' },
    launchWords: ['asked'],
    members: `ulong bases[${most}], sizes[${most}];`,
    library: () => `
CLWB_INLINE bool clwb_given_memory(CLWB_CONTEXT, ulong address, ulong bytes) {
  return ${Array.from({ length: most }, within).join(' || ')};
}`,
    start: (kernel) =>
      buffersOf(kernel)
        .map(
          ({ name, place }, i) =>
            `clwb->bases[${i}] = (ulong)${name}; clwb->sizes[${i}] = clwb_given(clwb, ${place}, 0).bytes;`,
        )
        .join('\n'),
    step: ask,
    leave: ask,
  };
  return { probes: [...safetyProbes(subject, device), probe], typeOfValues: () => type };
}

/**
 * Notes the work-item that writes some bytes. A region's `sought` is where they end in it, and its
 * `answer` the word of `writers` that gets the work-item's number plus 1.
 */
export function writerProbes(subject: Subject, device: DeviceDescription) {
  const wrote = (region: Code, offset: Code, bytes: Code) =>
    `clwb_wrote(clwb, ${region}, ${offset}, ${bytes});`;
  const probe: Probe = {
    buffers: { writers: 'volatile uint' },
    launchWords: ['sought_bytes'],
    regionWords: ['sought', 'answer'],
    library: () => `
CLWB_INLINE void clwb_wrote(CLWB_CONTEXT, clwb_region region, ulong offset, ulong bytes) {
  if (offset < region.sought && region.sought < offset + bytes + clwb->launch[CLWB_SOUGHT_BYTES])
    clwb->writers[region.answer] = clwb->item + 1;
}`,
    access({ mode, space, pointer, region, address, parts }) {
      if (mode === 'read' || !pointer || (space !== 'global' && space !== 'generic'))
        return undefined;
      return parts
        .map(({ offset, bytes }) => wrote(region, `${address} - ${region}.base + ${offset}`, bytes))
        .join(' ');
    },
    image: (access) =>
      access.mode === 'write' ? { after: wrote(access.region, ...pixelOf(access)) } : undefined,
  };
  return { probes: [...safetyProbes(subject, device), probe] };
}
