import type { Layout } from '../hardware';
import { addSums, EVENT, noSums, type SitePlan, type SiteTally, type Sums } from '../layout';
import { ascending, bankPasses, mostAlike, stretches, type Request } from './requests';
import { eachRequest, type Recording } from './warps';

const REGION_BYTES = 2 ** 32;
/** Of neighbouring lanes, the share that must lie equally far apart for that to be called a stride. */
const STEADY = 0.6;

/** One site's requests in the trace. */
class SiteReplay {
  readonly sums = noSums();
  region: number | undefined;
  private stride: number | undefined;
  private readonly pairs = { alike: 0, all: 0 };
  /** The atomic operations on each line. Those of one work-group alone stand for no other's. */
  private readonly lines = new Map<number, { pick: number; own: number; all: number }>();

  noteWaste({ offsets }: Request): void {
    for (let i = 1; i < offsets.length; i++) {
      const apart = offsets[i]! - offsets[i - 1]!;
      this.stride ??= apart;
      this.pairs.all++;
      if (apart === this.stride) this.pairs.alike++;
    }
  }

  noteAtomics(line: number, pick: number, count: number, weight: number): void {
    const known = this.lines.get(line) ?? { pick, own: 0, all: 0 };
    this.lines.set(line, known);
    if (known.pick !== pick) known.pick = -1;
    known.own += count;
    known.all += count * weight;
  }

  tally(executions: number): SiteTally {
    const { sums, region, stride, pairs } = this;
    const scaled = noSums();
    if (sums.executions) addSums(scaled, sums, executions / sums.executions);
    let busiest = 0;
    for (const { pick, own, all } of this.lines.values())
      busiest = Math.max(busiest, pick < 0 ? all : own);
    const isSteady = pairs.alike >= STEADY * pairs.all;
    return { ...scaled, executions, busiest, region, stride: isSteady ? stride : undefined };
  }
}

/** Turns one launch's recording into what each site cost the modelled hardware, over all work-groups. */
export function replay(recording: Recording, plan: SitePlan, layout: Layout): SiteTally[] {
  const { sectorBytes, lineBytes } = layout;
  const { events, counts, weights, groupItems } = recording;
  const sites = plan.sites.map(() => new SiteReplay());
  const request: Request = { lanes: [], offsets: [], bytes: 0 };
  const seen = new Set<number>();
  let seenBy = -1;

  function inGlobal(site: SiteReplay, mode: string, pick: number, weight: number) {
    const [{ sums }, { bytes }, sorted] = [site, request, ascending(request.offsets)];
    const before = seen.size;
    const sectors = stretches(sorted, bytes, sectorBytes, (sector) => seen.add(sector));
    const distinct = stretches(sorted, bytes, 1);
    const ideal = Math.ceil(distinct / sectorBytes);
    sums.sectors += weight * sectors;
    sums.idealSectors += weight * ideal;
    sums.freshSectors += weight * (mode === 'read' ? seen.size - before : sectors);
    sums.passes += weight * stretches(sorted, bytes, lineBytes);
    sums.idealPasses += weight * Math.ceil(distinct / lineBytes);
    if (sectors > ideal) site.noteWaste(request);
    if (mode !== 'update') return;
    // Compilers make one operation of a warp's, where all its lanes have one address.
    const turns = distinct === bytes ? 1 : mostAlike(sorted);
    const own = weight / weights[pick]!;
    sums.collisions += weight * (turns - 1);
    stretches(sorted, bytes, sectorBytes, (sector) => {
      const inSector = sorted.filter((offset) => Math.floor(offset / sectorBytes) === sector);
      const line = Math.floor((sector * sectorBytes) / lineBytes);
      site.noteAtomics(line, pick, own * Math.min(turns, mostAlike(inSector)), weights[pick]!);
    });
  }

  function inLocal(site: SiteReplay, mode: string, weight: number) {
    const { sums } = site;
    const { passes, phases } = layout.banks
      ? bankPasses(request, mode === 'read', layout)
      : { passes: 1, phases: 1 };
    sums.passes += weight * passes;
    sums.idealPasses += weight * phases;
    sums.conflicts += weight * (passes - phases);
    if (passes > phases) site.noteWaste(request);
    if (mode === 'update') sums.collisions += weight * (mostAlike(ascending(request.offsets)) - 1);
  }

  /** Constant memory serves one address in a pass. */
  function inConstant(site: SiteReplay, weight: number) {
    const passes = new Set(request.offsets).size;
    site.sums.passes += weight * (layout.banks ? passes : 1);
    site.sums.idealPasses += weight;
  }

  eachRequest(recording, plan.sites.length, layout.lanes, (number, members, pick, weight) => {
    const [site, access] = [sites[number]!, plan.sites[number]];
    const { sums } = site;
    sums.executions += weight * members.length;
    sums.requests += weight;
    if (!access) return;
    if (pick !== seenBy) seen.clear();
    seenBy = pick;

    const first = members[0]!;
    const region = events[first]! >>> EVENT.itemBits;
    const [space, bytes] = [plan.spaces[region], events[first + 1]! >>> EVENT.siteBits];
    if (!space || space === 'private') return;
    site.region ??= region;
    const key: keyof Sums = space === 'local' ? 'localBytes' : 'globalBytes';
    sums[key] += weight * members.length * bytes;
    const { lanes, offsets } = request;
    lanes.length = offsets.length = members.length;
    for (let piece = 0; piece < bytes; piece += access.width) {
      request.bytes = Math.min(access.width, bytes - piece);
      members.forEach((at, i) => {
        lanes[i] = ((events[at]! % 2 ** EVENT.itemBits) % groupItems) % layout.lanes;
        const base = (events[at]! >>> EVENT.itemBits) * REGION_BYTES;
        offsets[i] = base + events[at + 3]! + piece;
      });
      if (space === 'global') inGlobal(site, access.mode, pick, weight);
      else if (space === 'local') inLocal(site, access.mode, weight);
      else inConstant(site, weight);
    }
  });

  const executions = sites.map(() => 0);
  for (let item = 0, at = 0; at < counts.length; item++) {
    const weight = weights[Math.floor(item / groupItems)]!;
    for (let site = 0; site < sites.length; site++) executions[site]! += weight * counts[at++]!;
  }
  return sites.map((site, i) => site.tally(executions[i]!));
}
