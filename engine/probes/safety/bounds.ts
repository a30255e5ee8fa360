import { plural } from '../../../shared/format';
import type { Finding } from '../../findings/model';
import { outsideHint, outsideText, UNALIGNED } from '../../findings/wording';
import { REGION } from '../layout';
import type { Access, Code, Index, Probe } from '../probe';
import { axesOf } from '../program/layout';
import { rootOf, withoutBrackets } from '../program/nodes';
import type { Reported, Subject } from '../subject';
import { deed, elementOf, givenFor, spaceOf, verbOf } from './names';

const WRAPPED = 'That is an unsigned number that went below 0, as i - 1 does where i is 0.';
const isWrapped = (index: number) => index < 2 ** 32 && index > 2 ** 32 - 2 ** 16;

const found = (subject: Subject, access: Access, reported: Reported, what: string): Finding => ({
  kind: 'out-of-bounds',
  ...deed(subject, access.node, reported, `${verbOf(access)} ${what}`),
  taints: true,
});

function outside(subject: Subject, access: Access, reported: Reported): Finding {
  const { launch, values } = reported;
  const [id, byteLength, bytes] = values.slice(1).map(Number) as [number, number, number];
  const memory = subject.memoryOf(id);
  const finding = (what: string) => found(subject, access, reported, what);
  if (id === REGION.unknown) {
    const among = access.space === 'local' ? 'all __local memory' : "all of the kernel's buffers";
    return finding(`through a pointer that leads outside ${among}`);
  }
  if (!memory || !byteLength)
    return finding(
      `through a null pointer${memory ? `: the argument ${memory.name} is null` : ''}`,
    );

  // Addresses in the smaller spaces have 32 bits on some devices.
  const space = spaceOf(memory);
  const offset = Number(
    BigInt.asIntN(space !== 'global' && values[0]! < 2n ** 32n ? 32 : 64, values[0]!),
  );
  const given = givenFor(memory, launch);
  const hints = given || space === 'local' ? [outsideHint(offset, space, launch)] : [];
  return {
    ...finding(outsideText(elementOf(memory, launch, offset, byteLength), bytes)),
    subject: memory.name,
    hints: isWrapped(offset / (given?.type?.size ?? bytes)) ? [WRAPPED] : hints,
  };
}

function pastArray(subject: Subject, access: Access, { length, array }: Index, reported: Reported) {
  const index = Number(BigInt.asIntN(64, reported.values[0]!));
  const qualifier = access.space === 'local' ? '__local ' : '';
  const { kind, name, type } = withoutBrackets(array);
  const isWhole = kind !== 'ArraySubscriptExpr' && axesOf(type!).length <= 1 && !!name;
  const extent = plural(length, type!.kind === 'vector' ? 'lane' : 'element');
  const what = isWhole
    ? `${qualifier}${name}[${index}], but ${name} has ${extent}`
    : `index ${index} of a dimension of ${qualifier}${rootOf(array)?.name ?? 'an array'} that has ${extent}`;
  const hints = qualifier || index < 0 ? [outsideHint(index, access.space, reported.launch)] : [];
  return { ...found(subject, access, reported, what), hints: isWrapped(index) ? [WRAPPED] : hints };
}

/** Only a cast can make a pointer that is not aligned. */
const castsPointers = ({ graph }: Subject) =>
  graph
    .nodesOf()
    .some(({ kind, operator, type }) =>
      type?.kind === 'pointer'
        ? kind === 'CStyleCastExpr' || operator === 'BitCast'
        : type?.text.includes('aligned'),
    );

/** Keeps every access inside the memory that its pointer was made from, and reports the others. */
export function boundsProbe(subject: Subject): Probe {
  const checksAlignment =
    castsPointers(subject) || /\bv(?:load|store)a_half/.test(subject.flat.text);

  function tests(access: Access): Code[] {
    const { pointer, region, address, bytes, indices } = access;
    const all = indices.map((index) => {
      const key = subject.key((reported) => pastArray(subject, access, index, reported));
      return `clwb_below(clwb, ${key}, ${index.text}, ${index.length})`;
    });
    if (!pointer) return all;
    const key = subject.key((reported) => outside(subject, access, reported));
    all.push(`clwb_inside(clwb, ${key}, ${region}, ${address}, ${bytes})`);
    if (!checksAlignment) return all;
    const unaligned = subject.key((reported) => ({
      ...found(subject, access, reported, UNALIGNED.text),
      hints: [UNALIGNED.hint],
    }));
    return [
      ...all,
      `clwb_aligned(clwb, ${unaligned}, (ulong)${pointer.text}, ${pointer.alignment})`,
    ];
  }

  return {
    guard(access) {
      const isShared = access.space !== 'private' || !!access.pointer;
      return [...(isShared ? ['!clwb->off'] : []), ...tests(access)].join(' && ');
    },
    library: () => `
CLWB_INLINE bool clwb_below(CLWB_CONTEXT, uint key, ulong index, ulong length) {
  if (index < length) return true;
  ${subject.report('key', ['index'])}
  return false;
}
CLWB_INLINE bool clwb_inside(CLWB_CONTEXT, uint key, clwb_region region, ulong address, ulong bytes) {
  ulong offset = address - region.base;
  if (bytes <= region.bytes && offset <= region.bytes - bytes) return true;
  ${subject.report('key', ['offset', 'region.id', 'region.bytes', 'bytes'])}
  return false;
}
CLWB_INLINE bool clwb_aligned(CLWB_CONTEXT, uint key, ulong address, ulong alignment) {
  if (address % alignment == 0) return true;
  ${subject.report('key')}
  return false;
}`,
  };
}
