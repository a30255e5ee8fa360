const UNIT =
  /(?<=\S)(?:\s+(?:\([^()]*\)|\[[^[\]]*\]|\/ .*)|\((?!\d+\))[^()]*\)|\[(?!\d+\])[^[\]]*\])$/;
/** A longer text is no name, and not worth a search for its unit. */
const MAX_NAME_LENGTH = 200;

const withoutUnit = (name: string): string =>
  name.length > MAX_NAME_LENGTH ? name : name.trim().replace(UNIT, '');

/** The same for `Pos.x`, `pos.s0`, `pos[0]` and `pos.x (mm)`. */
export const keyOf = (name: string): string =>
  withoutUnit(name)
    .normalize()
    .toLowerCase()
    .replace(/(?:^|\.)(?:([xyzw])|s([\da-f]))(?=$|[.[])/g, (_, letter: string, digit: string) =>
      letter ? `[${'xyzw'.indexOf(letter)}]` : `[${parseInt(digit, 16)}]`,
    );

/** `pos` and `x`, for `pos.x`, `Pos X (mm)` and `posX`. */
export const wordsOf = (name: string): string[] =>
  withoutUnit(name)
    .normalize()
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .match(/\p{L}+|\d+/gu) ?? [];

/**
 * Finds where a name stands among `names`: as it is written, else without a unit, else in any
 * spelling. Several places mean that it is ambiguous.
 */
export function finderOf(names: readonly string[]): (name: string) => readonly number[] {
  const tiers = [String, withoutUnit, keyOf].map((spell) => {
    const places = new Map<string, number[]>();
    names.forEach((name, i) => {
      const key = spell(name);
      if (!places.get(key)?.push(i)) places.set(key, [i]);
    });
    return (name: string) => places.get(spell(name));
  });
  return (name) => tiers.map((find) => find(name)).find(Boolean) ?? [];
}

const MAX_LISTED = 12;
export const listNames = (names: readonly string[]): string =>
  names.slice(0, MAX_LISTED).join(', ') + (names.length > MAX_LISTED ? ', ...' : '');
