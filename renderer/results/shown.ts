import { isGuess, likelyLink, ownLink, possibleLinks, type Link } from '../../shared/results/links';
import type { BufferInfo, BufferRef } from '../../shared/results/model';
import type { ValuesRef } from '../../shared/results/queries';
import { lanesOf } from '../../shared/types/lanes';
import type { Lane } from '../../shared/types/model';
import { call } from '../ipc';
import { PageCache } from '../ui/pages';
import type { Choices } from './choices';
import { baselineName, canSubtract, type Source, type TileSpec } from './sources';

/** What one tile shows of one run. */
export interface ShownBuffer {
  /** Names its choice, in any run of this job. */
  readonly key: string;
  readonly spec: TileSpec;
  readonly source: Source;
  readonly ref: BufferRef;
  readonly buffer: BufferInfo;
  readonly lanes: readonly Lane[];
  readonly pages: PageCache;
  /** What it is held against. */
  readonly baseline?: { readonly id: string; readonly name: string; readonly pages: PageCache };
  readonly valuesRef: ValuesRef;
  /** Tiles with the same leader share their zoom and cursor. */
  readonly leader: BufferInfo;
  readonly link: Link;
  /** The link is no more than what the shapes suggest. */
  readonly guessed?: boolean;
  /** The leaders among the buffers before it, which it could be linked to. */
  readonly candidates: readonly BufferInfo[];
  /** For a flat buffer: that of a linked one which has rows. */
  readonly rowLength?: number;
}

export const keyOf = (scope: string, source: string, repeat = 0): string =>
  JSON.stringify([scope, source, repeat]);

const pagesOf = ({ buffer, ref }: Source) =>
  new PageCache(buffer, (start, count) => call('results.page', { ...ref, start, count }));

type Linked = Pick<ShownBuffer, 'leader' | 'link' | 'guessed' | 'candidates'>;

/** Each buffer follows the first one before it that it can, or else leads. */
function linkBuffers(buffers: readonly BufferInfo[], scope: string, choices: Choices) {
  const linked = new Map<BufferInfo, Linked>();
  const leaders: BufferInfo[] = [];
  for (const buffer of new Set(buffers)) {
    const chosen = choices[keyOf(scope, buffer.name)]?.link;
    const candidates = [...leaders];
    const by = (choose: (leader: BufferInfo) => Link | undefined) =>
      candidates.map((leader) => ({ leader, link: choose(leader)! })).find(({ link }) => link);
    const asked = by((leader) =>
      possibleLinks(buffer, leader).find(
        ({ kind }) => chosen !== 'none' && kind === chosen?.kind && leader.name === chosen.to,
      ),
    );
    const found =
      chosen === 'none' ? undefined : (asked ?? by((leader) => likelyLink(buffer, leader)));
    const guessed = found && !asked && isGuess(found.link);
    if (!found) leaders.push(buffer);
    linked.set(buffer, { leader: buffer, link: ownLink(buffer), ...found, guessed, candidates });
  }
  return linked;
}

/** A tile whose source this run lacks is left out. */
export function openTiles(
  { scope, sources }: { scope: string; sources: readonly Source[] },
  specs: readonly TileSpec[],
  choices: Choices,
): ShownBuffer[] {
  const named = (wanted?: string) => sources.find(({ id }) => id === wanted);
  const found = specs.filter(({ source }) => named(source));
  const linked = linkBuffers(
    found.map(({ source }) => named(source)!.buffer),
    scope,
    choices,
  );

  function rowLengthOf(buffer: BufferInfo): number | undefined {
    const [withRows] =
      [...linked].find(
        ([other, { leader }]) =>
          leader === linked.get(buffer)!.leader && ownLink(other).cells.length > 1,
      ) ?? [];
    if (!withRows) return undefined;
    const { cells, group } = ownLink(withRows);
    return cells.at(-1)! * (withRows.length === buffer.length ? group : 1);
  }

  return found.map((spec, i) => {
    const source = named(spec.source)!;
    const { ref, buffer } = source;
    const wanted = named(spec.minus);
    const base = wanted && canSubtract(source, wanted) ? wanted : undefined;
    const repeat = found.slice(0, i).filter((other) => other.source === source.id).length;
    return {
      ...{ spec, source, ref, buffer, ...linked.get(buffer)! },
      key: keyOf(scope, source.id, repeat),
      lanes: lanesOf(buffer.type),
      pages: pagesOf(source),
      baseline: base && { id: base.id, name: baselineName(source, base), pages: pagesOf(base) },
      valuesRef: { ...ref, baseline: base?.ref },
      rowLength: rowLengthOf(buffer),
    };
  });
}

/** Changes when answers about the tiles that were no longer fit these, or their links change. */
export const signatureOf = (tiles: readonly ShownBuffer[]): string =>
  JSON.stringify(
    tiles.map(({ key, buffer, baseline, link, leader }) => [
      ...[key, buffer.type, buffer.shape],
      ...[baseline?.id, link.kind, leader.name],
    ]),
  );
