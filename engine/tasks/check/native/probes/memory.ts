import type { DeviceDescription } from '../../../../../shared/device/model';
import { formatCount } from '../../../../../shared/format';
import type { Node } from '../../../../clang/tree';
import { builtinNameOf } from '../../../../clang/types';
import type { Access, Code, Part, Probe } from '../../../../probes/probe';
import type { Subject } from '../../../../probes/subject';
import type { ShadowPlan } from '../../shadow';
import { CELL, cellLibrary, HOW } from './cells';
import { Grains } from './grains';
import { race, unwritten, type Sites } from './memory-wording';
import { handsOver, isPeek, isResultUsed } from './ordering';

const OWN = 'clwb->watcher';
const MODES = { read: 0, write: HOW.write, update: HOW.write | HOW.update };

const TOO_MANY_BARRIERS = `Races within a work-group were looked for only up to its first ${formatCount(CELL.lastEpoch)} barriers.`;
const TOO_MANY_ACCESSES = `Races were looked for in the first ${formatCount(CELL.sites)} accesses of the source, and not at %.`;
const SUB_GROUPS =
  'Races within a sub-group were not looked for, since it has a barrier of its own: %.';
const handedOver = (kernel: string) =>
  `${kernel} hands data between work-items with atomic functions. Whether those order its accesses rightly was not judged.`;

function watching(subject: Subject, access: Access, part: Part, site: number, key: number): Code {
  const { mode, atomic, address, node, lvalue } = access;
  const isAtomic = atomic || (mode === 'read' && isPeek(subject, node));
  const how = MODES[mode] | (isAtomic ? HOW.atomic : 0) | (lvalue ? HOW.whole : 0);
  const stored = mode === 'write' ? part.value : undefined;
  const held = stored
    ? `union { ${builtinNameOf(stored.type)} whole; uint word; ushort half_word; } clwb_stored = {${stored.text}};`
    : '';
  const place = `clwb_in, ${address} + ${part.offset}, ${part.bytes}, CLWB_GRAIN_${site}`;
  return `{ ${held} clwb_watch(${OWN}, ${place}, ${site}, ${how}, ${stored ? '&clwb_stored' : 0}, ${key}); }`;
}

/** Finds races, and reads of local memory and of outputs that nothing has written. */
export function memoryProbe(
  subject: Subject,
  device: DeviceDescription,
  wanted: Pick<ShadowPlan, 'races' | 'unset'>,
): Probe & { uses(): ShadowPlan['uses'] } {
  const { graph } = subject;
  const grains = new Grains(subject);
  const sites: Sites = { accesses: [], barriers: [] };
  const reached: Node[] = [];
  const handing = graph.kernels.filter((kernel) => handsOver(subject, kernel));
  const handedKey = subject.key(({ launch }) => handedOver(launch.kernel));
  const tooMany = subject.key(() => (wanted.races ? TOO_MANY_BARRIERS : undefined));
  /** Some write may go unseen, so what has no mark may be set all the same. */
  let blind = false;

  return {
    buffers: { cells: 'volatile ulong', marks: 'volatile uchar' },
    launchWords: ['item_mask', 'slot_cells'],
    regionWords: ['shadow', 'cells', 'marks'],
    members: '__private struct clwb_watcher *watcher;',

    start(kernel) {
      const barrier = graph
        .nodesUnder(kernel)
        .find((node) => graph.builtin(node) === 'sub_group_barrier');
      if (barrier && wanted.races) subject.skip(barrier, SUB_GROUPS);
      return `struct clwb_watcher clwb_watching = {
  clwb->cells, clwb->marks, clwb->log, clwb->launch, clwb->slot * clwb->launch[CLWB_SLOT_CELLS],
  clwb->item, clwb->group * clwb->items, clwb->items, clwb->launch[CLWB_ITEM_MASK],
  ${barrier ? 'get_max_sub_group_size()' : 0}, ${handing.includes(kernel) ? 3 : 0}};
${OWN} = &clwb_watching;`;
    },

    access(access) {
      const { space, origins, mode, node, parts } = access;
      if (space === 'private' || space === 'constant') return undefined;
      blind ||= space === 'generic' && origins.has('unknown') && mode !== 'read';
      const memory = grains.add(access);
      if (!memory) return undefined;
      const site = CELL.firstSite + sites.accesses.length;
      if (site >= CELL.sites) return void subject.skipCall(node, TOO_MANY_ACCESSES);
      sites.accesses.push(access);
      reached.push(memory);
      const key = subject.key((reported) => race(subject, sites, access, reported));
      subject.key((reported) => unwritten(subject, access, reported));
      const each = parts.map((part) => watching(subject, access, part, site, key)).join(' ');
      // In `hands` and `handed`, 1 stands for local memory and 2 for global.
      const heeds = handing.length && access.atomic && mode !== 'write' && isResultUsed(node);
      const handed = heeds
        ? `${OWN}->handed |= ${OWN}->hands & ${space === 'global' ? 2 : 3};`
        : '';
      return `{ clwb_region clwb_in = ${access.region}; if (clwb_in.shadow) { ${each} } ${handed} }`;
    },

    meeting({ node, kind, fences }) {
      if (kind === 'copy') return undefined;
      const fenced = (space: string) =>
        `if (${fences} & CLK_${space.toUpperCase()}_MEM_FENCE) ${OWN}->fenced_${space} = ${OWN}->epoch;`;
      return `if (!clwb->off && ${OWN}->epoch < ${CELL.lastEpoch}) {
  ${OWN}->epoch++; ${OWN}->barrier_site = ${sites.barriers.push(node) - 1}; ${OWN}->handed |= ${OWN}->hands & 2;
  ${fenced('local')} ${fenced('global')}
  if (${OWN}->epoch == ${CELL.lastEpoch}) { ${OWN}->fenced_local = ${OWN}->fenced_global = ${CELL.lastEpoch + 1}; ${subject.report(tooMany)} }
}`;
    },

    library() {
      const sizes = reached.map(
        (memory, i) => `#define CLWB_GRAIN_${CELL.firstSite + i} ${grains.useOf(memory)!.grain}`,
      );
      const unset = wanted.unset && !blind && !subject.unseen.length;
      return [...sizes, cellLibrary(device, { ...wanted, unset, handedKey })].join('\n');
    },

    uses() {
      const usesOf = (kernel: Node) => subject.givenTo(kernel).map((one) => grains.useOf(one));
      return Object.fromEntries(
        graph.kernels.map((kernel) => [subject.nameOf(kernel), usesOf(kernel)]),
      );
    },
  };
}
