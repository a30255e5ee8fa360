import type { Node } from '../../../../clang/tree';
import type { Finding } from '../../../../findings/model';
import { fenceFor, raceHint, UNSET_HINT } from '../../../../findings/wording';
import type { Access } from '../../../../probes/probe';
import {
  deed,
  elementOf,
  givenFor,
  groupOf,
  spaceOf,
  verbOf,
  whoIs,
  workItemOf,
} from '../../../../probes/safety/names';
import type { Reported, Subject } from '../../../../probes/subject';
import { CELL, epochIn, itemIn, siteIn } from './cells';

/** The accesses and the barriers of a program, by the numbers that its cells and reports use. */
export interface Sites {
  readonly accesses: Access[];
  readonly barriers: Node[];
}

function targetOf(subject: Subject, { launch, values: [offset, id, bytes] }: Reported) {
  const memory = subject.memoryOf(Number(id))!;
  const { element } = elementOf(memory, launch, Number(offset), Number(bytes));
  return { memory, element, space: spaceOf(memory) };
}

/** The values are the offset, the region's id and size, the other's cell, the mask, and the barriers. */
export function race(subject: Subject, sites: Sites, access: Access, reported: Reported): Finding {
  const { launch, item, values } = reported;
  const [, , , cell, mask, barriers] = values as [...bigint[]] as bigint[];
  const { memory, element, space } = targetOf(subject, reported);
  const earlier = {
    access: sites.accesses[siteIn(cell!) - CELL.firstSite]!,
    item: itemIn(cell!, mask!),
  };
  const sides =
    access.mode !== 'read' && earlier.access.mode === 'read'
      ? [{ access, item }, earlier]
      : [earlier, { access, item }];
  const [a, b] = sides.map((side) => ({
    who: whoIs(side.item, launch),
    verb: verbOf(side.access),
    place: subject.flat.placeOf(side.access.node),
    group: `${groupOf(side.item, launch)}`,
  })) as [Side, Side];
  const other = `${b.who} ${b.verb} it`;
  const common = { kind: 'race', place: a.place, subject: memory.name, taints: true } as const;
  const workItem = workItemOf(sides[0]!.item, launch);
  const related = [{ ...b.place, message: `Here ${other}.` }];
  const start = `Data race in ${launch.kernel}: ${a.who} ${a.verb} ${element} on line ${a.place.line}`;
  if (a.group !== b.group || epochIn(cell!) === Number(barriers! >> 32n)) {
    const hints = [raceHint(space, a.group === b.group, a.place.line === b.place.line)];
    const message = `${start} while ${other} on line ${b.place.line}.`;
    return { ...common, workItem, message, related, hints };
  }
  const [fence, at] = [
    fenceFor(space),
    subject.flat.placeOf(sites.barriers[Number(barriers! % 2n ** 32n)]!),
  ];
  return {
    ...common,
    workItem,
    message: `${start}, and ${other} on line ${b.place.line}. The barrier between them, on line ${at.line}, has the wrong fence flag: it lacks ${fence}.`,
    related: [...related, { ...at, message: `This barrier does not order __${space} memory.` }],
    hints: [`Give that barrier ${fence}. Both flags can be joined with |.`],
  };
}

interface Side {
  readonly who: string;
  readonly verb: string;
  readonly place: Finding['place'];
  readonly group: string;
}

export function unwritten(subject: Subject, access: Access, reported: Reported): Finding {
  const { memory, element, space } = targetOf(subject, reported);
  const by = space === 'local' ? 'no work-item of its group' : 'nothing';
  const what = `${verbOf(access)} ${element}, which ${by} has written`;
  return {
    kind: 'uninitialized',
    ...deed(subject, access.node, reported, what),
    subject: memory.name,
    buffer: space === 'local' ? undefined : givenFor(memory, reported.launch)!.name,
    hints: [
      space === 'local'
        ? UNSET_HINT
        : 'A new buffer holds whatever its memory held before. Write it first.',
    ],
  };
}
