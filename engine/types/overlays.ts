import type { Field, StructType } from '../../shared/types/model';

export const overlap = (a: Field, b: Field): boolean =>
  a.offset < b.offset + b.type.size && b.offset < a.offset + a.type.size;

/** Of the members of a union that share bytes, the first of the largest stands for the rest. */
export function separateOverlays(
  members: readonly Field[],
): Pick<StructType, 'fields' | 'overlays'> {
  let fields: Field[] = [];
  for (const member of members) {
    const rivals = fields.filter((field) => overlap(field, member));
    if (member.type.size > rivals.reduce((sum, rival) => sum + rival.type.size, 0)) {
      fields = [...fields.filter((field) => !rivals.includes(field)), member];
    }
  }
  const overlays = members.filter((member) => member.type.size && !fields.includes(member));
  fields.sort((a, b) => a.offset - b.offset);
  return overlays.length ? { fields, overlays } : { fields };
}
