import type { ProblemKind } from '../../shared/problem';
import type { Finding, LaunchNote } from '../findings/model';
import {
  divergenceHint,
  idText,
  outsideHint,
  outsideText,
  raceHint,
  UNALIGNED,
  UNAWAITED,
  UNSET_HINT,
} from '../findings/wording';
import type { Origin } from '../source/source-map';
import type { AccessedName } from './access';
import type { OclgrindReport, Site } from './reports';
import { bytesMoved, isPadding, targetOf } from './targets';

export interface PlacedSite extends Site {
  readonly place: Origin;
  readonly written?: AccessedName;
}

export interface Evidence {
  readonly report: OclgrindReport;
  readonly launch: LaunchNote;
  readonly sites: readonly [PlacedSite, ...PlacedSite[]];
}

/** In lines. */
const LONGEST_SWAP_LOOP = 10;

function who({ workItem, group }: Site, launch: LaunchNote): string {
  if (workItem) return `work-item ${idText(workItem, launch)}`;
  return group ? `work-group ${idText(group, launch)}` : 'a work-item';
}

const actor = ({ sites, launch }: Evidence) => `In ${launch.kernel}, ${who(sites[0], launch)}`;

const targetAt = ({ report, launch }: Evidence, site: PlacedSite) =>
  targetOf(report, launch.regions, site.written, bytesMoved(site.instruction));

function verbOf({ instruction }: Site): string {
  if (/\bcall\b.*@_Z\d+atom/.test(instruction)) return 'atomically updates';
  if (/^store |@_Z\d+(vstore|write_)/.test(instruction)) return 'writes';
  return /= load |@_Z\d+(vload|read_)/.test(instruction) ? 'reads' : 'accesses';
}

function invalidAccess(evidence: Evidence, [, direction]: string[]): Finding {
  const { sites, launch, report } = evidence;
  const target = targetAt(evidence, sites[0]);
  let what = outsideText(target, Number(/of size (\d+)/.exec(report.headline)![1]));
  if (target.isNull) what = `through ${target.element}`;
  if (sites[0].instruction.includes('write_image')) {
    what = `outside the image ${sites[0].written?.name ?? 'that it is given'}`;
  }
  const hint = outsideHint(target.offset, report.space, launch);
  return {
    kind: 'out-of-bounds',
    place: sites[0].place,
    subject: target.region?.address && target.key,
    taints: direction === 'read',
    message: `${actor(evidence)} ${direction}s ${what}.`,
    hints: target.isNull || !target.region ? undefined : [hint],
  };
}

function pastArray(evidence: Evidence, [, index, length]: string[]): Finding {
  const [site] = evidence.sites;
  const name = site.written?.name ?? 'an array';
  const at = BigInt.asIntN(64, BigInt(index!));
  const what = site.written?.plain
    ? `${name}[${at}], but ${name} has ${length} elements`
    : `index ${at} of a dimension of ${name} that has ${length} elements`;
  return {
    kind: 'out-of-bounds',
    place: site.place,
    preferred: true,
    taints: verbOf(site) === 'reads',
    message: `${actor(evidence)} ${verbOf(site)} ${what}.`,
  };
}

/** The loop that builds an atomic float addition reads first, and tries again if that was stale. */
function isCompareAndSwapLoop(write: PlacedSite, read: PlacedSite): boolean {
  const apart = (write.place.line ?? NaN) - (read.place.line ?? NaN);
  const near = write.place.file === read.place.file && apart >= 0 && apart <= LONGEST_SWAP_LOOP;
  return near && write.instruction.includes('cmpxchg') && verbOf(read) === 'reads';
}

function race(evidence: Evidence): Finding | undefined {
  const { sites, launch, report } = evidence;
  const [first, second = first] = sites;
  const [a, b] = verbOf(first) === 'reads' ? [second, first] : [first, second];
  if (isCompareAndSwapLoop(a, b)) return undefined;
  const target = targetAt(evidence, a.written ? a : b);
  const on = ({ place }: PlacedSite) => (place.line ? ` on line ${place.line}` : '');
  const other = `${who(b, launch)} ${verbOf(b)} it`;
  return {
    kind: 'race',
    place: a.place,
    subject: target.key,
    taints: true,
    message: `Data race in ${launch.kernel}: ${who(a, launch)} ${verbOf(a)} ${target.element}${on(a)} while ${other}${on(b)}.`,
    related: [{ ...b.place, message: `Here ${other}.` }],
    hints: [raceHint(report.space, `${a.group}` === `${b.group}`, a.place.line === b.place.line)],
  };
}

function divergence(evidence: Evidence, [, what]: string[]): Finding {
  const { report, launch, sites } = evidence;
  const [site, other] = sites;
  const [, some, all] = /Only (\d+) out of (\d+)/.exec(report.body) ?? [];
  const line = site.place.line ? ` on line ${site.place.line}` : '';
  return {
    kind: 'divergence',
    place: site.place,
    taints: true,
    message: some
      ? `In ${launch.kernel}, only ${some} of ${all} work-items of ${who(site, launch)} reach the ${what}${line}.`
      : `${actor(evidence)} reaches the ${what}${line}, while others of its work-group are at another or gave it other arguments.`,
    related: other && [{ ...other.place, message: 'The others are here.' }],
    hints: [divergenceHint(what!)],
  };
}

const uninitialized = (evidence: Evidence, what: string): Finding => ({
  kind: 'uninitialized',
  place: evidence.sites[0].place,
  message: `${actor(evidence)} ${what}.`,
  hints: [UNSET_HINT],
});

function calleeOf({ instruction }: Site): string | undefined {
  const [, length, name] = /\bcall\b[^@]*@(?:_Z(\d+))?(\w+)/.exec(instruction) ?? [];
  return length ? name!.slice(0, Number(length)) : name;
}

/** Oclgrind says of an argument of a built-in what it says of a branch. */
function uninitializedUse(evidence: Evidence): Finding {
  const [site] = evidence.sites;
  const callee = calleeOf(site);
  if (!callee) return uninitialized(evidence, 'branches on an uninitialised value');
  const partly = callee === 'bitselect' || /@\w+\(.*<\d+ x /.test(site.instruction);
  return {
    ...uninitialized(evidence, `passes an uninitialised value to ${callee}`),
    ...(partly && {
      doubt:
        'It may be only a part of the value that is not set. That does no harm if no result that is used depends on it.',
    }),
  };
}

/** What Oclgrind marks as uninitialised although the built-in has set it. */
const MISFOLLOWED = /^(?:atomic_xchg|sincos|fract|modf|frexp|lgamma_r|remquo)$/;

function uninitializedStore(evidence: Evidence): Finding | undefined {
  const callee = calleeOf(evidence.sites[0]) ?? '';
  if (MISFOLLOWED.test(callee)) {
    const doubt = `Oclgrind loses track of what ${callee} stores, so this may be a false alarm.`;
    return { ...uninitialized(evidence, ''), doubt, misleads: true };
  }
  // A copy within the work-group harms nothing, and Oclgrind follows it to where it is used.
  if (evidence.report.space !== 'global') return undefined;
  const target = targetAt(evidence, evidence.sites[0]);
  if (isPadding(target)) return undefined;
  return uninitialized(evidence, `writes an uninitialised value to ${target.element}`);
}

const neverWaits = (evidence: Evidence): Finding => ({
  kind: 'divergence',
  place: evidence.sites[0].place,
  message: `${actor(evidence)} ${UNAWAITED.text}.`,
  hints: [UNAWAITED.hint],
});

const unaligned = (evidence: Evidence, [, access]: string[]): Finding => ({
  kind: 'out-of-bounds',
  place: evidence.sites[0].place,
  message: `${actor(evidence)} ${access === 'load' ? 'reads' : 'writes'} ${UNALIGNED.text}.`,
  hints: [UNALIGNED.hint],
});

const asItStands = (kind: ProblemKind) => (evidence: Evidence) => ({
  kind,
  place: evidence.sites[0].place,
  message: `${actor(evidence)}: ${evidence.report.headline}.`,
});

type Wording = (evidence: Evidence, match: string[]) => Finding | undefined;

const WORDINGS: readonly [headline: RegExp, Wording][] = [
  [/^Invalid (read|write) of size/, invalidAccess],
  [/^Index \((-?\d+)\) exceeds static array size \((\d+)\)/, pastArray],
  [/^Invalid memory (load|store) .* not aligned/, unaligned],
  [/ data race at /, race],
  [/^Work-group divergence detected \((.*)\)/, divergence],
  [/^Uninitialized value written/, uninitializedStore],
  [/^Controlflow depends/, uninitializedUse],
  [
    /uninitialized (address|index)/i,
    // Oclgrind follows no coordinate of an image: what it says of one is noise.
    (e) =>
      /^(?:read|write)_image/.test(calleeOf(e.sites[0]) ?? '')
        ? undefined
        : uninitialized(e, 'indexes with an uninitialised value'),
  ],
  [/finished without waiting/, neverWaits],
  [/wait/, asItStands('divergence')],
  [/^/, asItStands('out-of-bounds')],
];

/** Gives nothing for a false alarm. */
export function findingOf(evidence: Evidence): Finding | undefined {
  for (const [pattern, wording] of WORDINGS) {
    const match = pattern.exec(evidence.report.headline);
    if (match) return wording(evidence, match);
  }
}
