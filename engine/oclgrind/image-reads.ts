import type { ProgramSource } from '../protocol/requests';

const HEADER_NAME = 'clwb-image-reads.h';

const IMAGE_FUNCTION =
  /\b(?:read_image(?:f|i|ui)|get_image_(?:width|height|depth|dim|array_size|channel_order|channel_data_type))\b/g;

const settleWord = (i: number) =>
  `if (sizeof clwb_value > ${4 * i}) ((uint *)&clwb_value)[${i}] = atom_or((uint *)&clwb_value + ${i}, 0u);`;

/** Oclgrind carries out `atom_or` on private memory too, and takes its result for initialised. */
const SETTLE = `uint __attribute__((overloadable)) atom_or(__private uint *, uint);
#define CLWB_SETTLED(call) ({ __typeof__(call) clwb_value = call; ${[0, 1, 2, 3].map(settleWord).join(' ')} clwb_value; })
`;

/** How Oclgrind's counts name that call. */
export const SETTLING_CALL = 'call _Z7atom_orPjj';

/**
 * Oclgrind judges what comes from an image by memory that has nothing to do with it, and so
 * calls it uninitialised at random. This marks it as set. Nothing if the program reads no image.
 */
export function withImageReadsSettled(source: ProgramSource): ProgramSource | undefined {
  const texts = [source.text, ...Object.values(source.headers)];
  // A macro may paste the name together.
  const pasted = texts.some((text) => /\bread_image\s*##/.test(text));
  const names = new Set([
    ...texts.flatMap((text) => text.match(IMAGE_FUNCTION) ?? []),
    ...(pasted ? ['read_imagef', 'read_imagei', 'read_imageui'] : []),
  ]);
  if (!names.size) return undefined;
  const macros = [...names].map(
    (name) => `#define ${name}(...) CLWB_SETTLED(${name}(__VA_ARGS__))\n`,
  );
  return {
    ...source,
    headers: { ...source.headers, [HEADER_NAME]: SETTLE + macros.join('') },
    options: [...source.options, '-include', HEADER_NAME],
  };
}
