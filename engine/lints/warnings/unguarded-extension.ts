import { withoutComments } from '../../../shared/c/lexer';
import { argumentsOf, calleeOf, type Node } from '../../clang/tree';
import { scalarOf, type Type } from '../../clang/types';
import { allNodes, isSound, topOf } from '../code';
import { insertBefore, type Finding, type Subject } from '../finding';

interface Extension {
  readonly name: string;
  /** Other names whose mention shows that the author has thought of it. */
  readonly alike?: RegExp;
  /** What to call the use that `node` is, if it is one. */
  readonly use: (node: Node) => string | false | undefined;
}

const innermost = (type: Type | undefined): Type | undefined =>
  type?.kind === 'pointer'
    ? innermost(type.target)
    : type?.kind === 'array'
      ? innermost(type.element)
      : type;

const isVariable = ({ kind }: Node) => kind === 'VarDecl' || kind === 'ParmVarDecl';

const atomicOnLong = (names: RegExp) => (node: Node) =>
  names.test(calleeOf(node) ?? '') &&
  /long$/.test(scalarOf(innermost(argumentsOf(node)[0]?.type)) ?? '') &&
  `${calleeOf(node)} on 64-bit integers`;

const EXTENSIONS: readonly Extension[] = [
  {
    name: 'cl_khr_fp64',
    alike: /fp64/,
    use: (node) => isVariable(node) && scalarOf(innermost(node.type)) === 'double' && 'double',
  },
  {
    // A pointer to half is part of the core, for vload_half.
    name: 'cl_khr_fp16',
    use: (node) => isVariable(node) && scalarOf(node.type) === 'half' && 'A half variable',
  },
  {
    name: 'cl_khr_int64_base_atomics',
    use: atomicOnLong(/^atom_(?:add|sub|inc|dec|(?:cmp)?xchg)$/),
  },
  { name: 'cl_khr_int64_extended_atomics', use: atomicOnLong(/^atom_(?:min|max|and|or|xor)$/) },
  {
    name: 'cl_khr_subgroups',
    alike: /subgroup/,
    use: (node) => /^(?:get_(?:max_|num_)?)?sub_group/.test(calleeOf(node) ?? '') && calleeOf(node),
  },
  {
    name: 'cl_khr_3d_image_writes',
    alike: /3d_image_writes/,
    use: (node) =>
      /^write_image/.test(calleeOf(node) ?? '') &&
      /image3d_t/.test(argumentsOf(node)[0]?.type?.text ?? '') &&
      'Writing to a 3D image',
  },
];

/** Once for each extension that the program uses, and names in no `#if` or `#pragma`. */
export function unguardedExtension({ analysis }: Subject): Finding[] {
  const code = withoutComments(
    analysis.text.names.map((name) => analysis.text.latin1(name)).join('\n'),
  );
  if (/EXTENSION\s+all\b/.test(code)) return [];
  return EXTENSIONS.flatMap(({ name, alike, use }) => {
    if (code.includes(name) || alike?.test(code)) return [];
    const node = allNodes(analysis).find((one) => use(one) && !analysis.called(one));
    // Where the device lacks it, the driver's error says more.
    if (!node || !isSound(analysis, topOf(node))) return [];
    const { file } = analysis.placeOf(node);
    const { begin } = analysis.declarations.find((one) => analysis.placeOf(one).file === file)!;
    const lines = [
      `#ifdef ${name}`,
      `#pragma OPENCL EXTENSION ${name} : enable`,
      '#else',
      `#error This program needs ${name}`,
      '#endif',
    ];
    const text = `${begin!.column > 1 ? '\n' : ''}${lines.join('\n')}\n`;
    // A driver may have sub-groups under another name, which this guard would refuse.
    const cures = alike?.test('subgroup')
      ? []
      : [{ title: `Add a guard for ${name}`, edits: [insertBefore(begin!, text)] }];
    return {
      at: node,
      message: `${use(node)} needs ${name}, which not every device has, and the program neither tests for it nor enables it.`,
      hints: [
        `Test for it with #ifdef ${name}, or state the need with #pragma OPENCL EXTENSION ${name} : enable.`,
      ],
      cures,
    };
  });
}
