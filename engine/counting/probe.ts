// Each sampled work-item counts its passes over every site, and writes some of them to a trace. Two
// events are lanes of one request if they have the same site and the same path: a hash of the calls
// and the loops' passes that led there.
import { nodesIn } from '../clang/tree';
import type { Code, Probe } from '../probes/probe';
import { sizeOf } from '../probes/program/layout';
import { END } from '../probes/rewriter/statement-parts';
import { EVENT, MARKS } from './layout';
import type { Sites } from './sites';

const MODES = { read: 1, write: 2, update: 3 };

// A site's paths are halved as often as the host asks, and further once a work-item has made more
// than 2^depth passes: once for each doubling. All lanes choose by the path, so requests stay whole.
const LIBRARY = `
struct clwb_counter { __global uint *counts, *halvings; volatile __global uint *events, *marks; uint on, item, odd, depth, room; };
CLWB_INLINE uint clwb_mix(uint path, uint more) {
  uint hash = (path ^ more) * 0x9e3779b1 + 0x7f4a7c15;
  return (hash ^ hash >> 15) * 0x85ebca6b;
}
CLWB_INLINE void clwb_mark(__private struct clwb_counter *own, ulong marks, uint mode, ulong stretch, uint bits) {
  uint thinning = marks >> 32;
  uint place = stretch >> thinning;
  if (!bits || ((uint)stretch ^ clwb_mix(place, 0) >> 8) & (1u << thinning) - 1) return;
  volatile __global uint *words = own->marks + (uint)marks + place * ${MARKS.words} + own->odd;
  if (mode & ${MODES.read} && ~words[0] & bits) atomic_or(words, bits);
  if (mode & ${MODES.write} && ~words[2] & bits) atomic_or(words + 2, bits);
}
CLWB_APART void clwb_mark_bytes(__private struct clwb_counter *own, ulong marks, uint mode, ulong offset, uint bytes) {
  ulong bits = ((1ul << min(bytes, ${MARKS.bytes}u)) - 1) << offset % ${MARKS.bytes};
  clwb_mark(own, marks, mode, offset / ${MARKS.bytes}, bits);
  clwb_mark(own, marks, mode, offset / ${MARKS.bytes} + 1, bits >> 32);
}
CLWB_APART void clwb_pass(__private struct clwb_counter *own, uint path, uint site, uint id, ulong marks, uint mode, ulong offset, uint bytes) {
  if (!own->on) return;
  uint before = own->counts[site]++;
  if (!own->room) return;
  if (marks) clwb_mark_bytes(own, marks, mode, offset, bytes);
  if (clz(path) < max(own->halvings[site], 32 - clz(before >> own->depth))) return;
  uint at = atomic_inc(own->events) + 1;
  if (at < own->room)
    ((__global uint4 *)own->events)[at] = (uint4)(own->item | id << ${EVENT.itemBits}, site | min(bytes, 0xffffu) << ${EVENT.siteBits}, path, (uint)offset);
}
CLWB_APART void clwb_mark_rest(__private struct clwb_counter *own, ulong marks, uint mode, ulong offset, uint bytes) {
  if (!own->on || !own->room || !marks) return;
  for (uint at = ${MARKS.bytes}; at < bytes; at += ${MARKS.bytes}) clwb_mark_bytes(own, marks, mode, offset + at, bytes - at);
}`;

// The first and the last work-group each stand for themselves, and the others for a `stride` of them.
const start = (others: Code): Code => `
uint clwb_pick = !clwb->group ? 0 : clwb->group == clwb->launch[CLWB_LAST] ? 1 : 2 + (clwb->group - 1) / (uint)clwb->launch[CLWB_STRIDE];
uint clwb_sampled = clwb_pick * clwb->items + clwb->place;
struct clwb_counter clwb_counting = {clwb->counts + clwb_sampled * clwb->launch[CLWB_SITES], clwb->halvings, clwb->events, clwb->marks,
  clwb->picks[clwb_pick] == clwb->group, clwb_sampled, clwb_pick % 2, clwb->launch[CLWB_DEPTH], clwb->launch[CLWB_ROOM]};
clwb->counter = &clwb_counting;
clwb->path = clwb_mix(clwb->group, 1);
if (!clwb_counting.on && !clwb->launch[CLWB_ALL_RUN]) { clwb->off = CLWB_ENDED; ${others} }`;

const pass = (site: number | undefined, access = '0, 0, 0, 0, 0'): Code =>
  site === undefined ? '' : `clwb_pass(clwb->counter, clwb->path, ${site}, ${access});`;

export function countingProbe(sites: Sites): Probe {
  const { graph } = sites.subject;
  let names = 0;
  return {
    buffers: {
      picks: 'uint',
      halvings: 'uint',
      counts: 'uint',
      events: 'volatile uint',
      marks: 'volatile uint',
    },
    members: '__private struct clwb_counter *counter; uint path, call;',
    launchWords: ['last', 'stride', 'sites', 'depth', 'room', 'all_run'],
    regionWords: ['marks'],
    library: () => LIBRARY,
    start: (kernel) => start(graph.meets(kernel) ? '' : `goto ${END};`),

    enter: (definition) =>
      graph.callees.has(definition)
        ? 'uint clwb_path = clwb->path, clwb_call = clwb->call; clwb->path = clwb_mix(clwb_path, clwb_call);'
        : undefined,
    leave: (definition) =>
      graph.callees.has(definition)
        ? 'clwb->path = clwb_path; clwb->call = clwb_call + 1;'
        : undefined,
    loop() {
      const [outer, passes] = [`clwb_outer_${++names}`, `clwb_passes_${names}`];
      return {
        before: `uint ${outer} = clwb->path, ${passes} = ${Math.imul(names, 0x9e3779b1) >>> 0}u;`,
        guard: `(clwb->path = clwb_mix(${outer}, ++${passes}), true)`,
        after: `clwb->path = ${outer};`,
      };
    },
    step(node) {
      const counted = pass(sites.open(node));
      sites.addStatement(node);
      const calls = nodesIn(node).some((inner) => graph.called(inner));
      return calls ? `${counted} clwb->call = ${++names * 256};` : counted;
    },
    operation({ node }) {
      const after = sites.blocks.of(node).inExpression && pass(sites.open(node));
      return after ? { after } : undefined;
    },
    image: ({ node, mode }) => ({ after: pass(sites.addImage(node, mode)) }),
    access(access) {
      const { space, region, address, parts, mode, value, variable } = access;
      const isPlainConstant = space === 'constant' && variable && variable.type?.kind !== 'array';
      if (space === 'private' || isPlainConstant) return undefined;
      const [{ offset, bytes }] = parts.length === 1 ? [parts[0]!] : [{ ...access, offset: '0' }];
      const touched = `${region}.marks, ${MODES[mode]}, ${address} - ${region}.base + ${offset}, ${bytes}`;
      const isLong = !!value && (parts.length > 1 || sizeOf(value.type) > MARKS.bytes);
      const rest = isLong ? `clwb_mark_rest(clwb->counter, ${touched});` : '';
      return pass(sites.addAccess(access), `${region}.id, ${touched}`) + rest;
    },
  };
}
