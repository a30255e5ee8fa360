import { formatCount } from '../../shared/format';
import { lanesOf } from '../../shared/types/lanes';
import { SCALARS } from '../../shared/types/scalars';
import type { Region } from '../findings/model';
import { elementIn, type Element } from '../findings/wording';
import type { AccessedName } from './access';
import type { OclgrindReport } from './reports';

/** An address is a block's number above this many bits of offset. */
const OFFSET_BITS = { global: 48, constant: 48, local: 48, private: 32 };

/** What an address in a report stands for. */
export interface Target extends Element {
  /** Tells it from the other targets of one instruction. */
  readonly key: string;
  readonly region?: Region;
  /** The pointer led to no memory at all. */
  readonly isNull?: boolean;
}

export function targetOf(
  { space = 'global', address = 0n, headline }: OclgrindReport,
  regions: readonly Region[],
  written: AccessedName | undefined,
  accessBytes = Number(/of size (\d+)/.exec(headline)?.[1]),
): Target {
  // An index below zero borrows from the block's number.
  const signedOffset = BigInt.asIntN(OFFSET_BITS[space], address);
  const base = String(address - signedOffset);
  const offset = Number(signedOffset);
  if (base === '0') return { key: 'null', element: 'a null pointer', offset, isNull: true };

  const isGlobal = space === 'global' || space === 'constant';
  // A sub-buffer begins inside the block of its parent.
  const startOf = ({ address }: Region) => (address ? Number(BigInt(address) - BigInt(base)) : 0);
  const inBlock = (region: Region) => startOf(region) >= 0 && startOf(region) < 2 ** 47;
  const candidates = regions.filter((region) =>
    isGlobal ? region.address && inBlock(region) : space === 'local' && !region.address,
  );
  const region =
    candidates.find(({ argument }) => argument === written?.name) ??
    (isGlobal ? candidates[0] : undefined);
  const qualifier = space === 'local' ? '__local ' : '';
  if (region)
    return {
      ...elementIn(region, offset - startOf(region), qualifier),
      key: region.argument,
      region,
    };

  const name = written ? qualifier + written.name : `${qualifier || `${space} `}memory`;
  const element =
    written?.plain && accessBytes
      ? `${name}[${Math.floor(offset / accessBytes)}]`
      : `${name} at byte ${formatCount(offset)}`;
  return { key: name, element, offset };
}

/** Whether the address is in bytes that no member of the element has, as in a float3's fourth. */
export function isPadding({ region, offset }: Target): boolean {
  if (!region?.type) return false;
  const at = offset % region.type.size;
  return !lanesOf(region.type).some(
    (lane) => at >= lane.offset && at < lane.offset + SCALARS[lane.scalar].size,
  );
}

/** The size of what an LLVM `load` or `store` moves, if that is a scalar or a vector. */
export function bytesMoved(instruction: string): number | undefined {
  const [, width = '1', type] =
    /\b(?:load|store) (?:volatile )?(?:<(\d+) x )?(i\d+|half|float|double)>?[ ,](?!addrspace)/.exec(
      instruction,
    ) ?? [];
  if (!type) return undefined;
  const bits = { half: 16, float: 32, double: 64 }[type] ?? Number(type.slice(1));
  return ((width === '3' ? 4 : Number(width)) * bits) / 8;
}
