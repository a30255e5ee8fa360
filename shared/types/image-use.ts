import { closerOf, splitAtCommas, type FunctionText } from '../c/tokens';

/** The suffix of `read_imagef`, `write_imageui` and their like. */
export type ImageSuffix = 'f' | 'h' | 'i' | 'ui';

const ACCESSOR = /^(?:read|write)_image(f|h|i|ui)$/;

/** How a function first reads or writes one of its images, itself or through those that it calls. */
export function imageSuffixIn(
  functions: ReadonlyMap<string, FunctionText>,
  name: string,
  image: string,
  visited = new Set<string>(),
): ImageSuffix | undefined {
  const body = functions.get(name)?.body ?? [];
  if (visited.has(`${name} ${image}`)) return undefined;
  visited.add(`${name} ${image}`);
  for (const [i, callee] of body.entries()) {
    const own = ACCESSOR.exec(callee)?.[1] as ImageSuffix | undefined;
    if (body[i + 1] !== '(' || !(own || functions.has(callee))) continue;
    const args = splitAtCommas(body.slice(i + 2, closerOf(body, i + 1)));
    const position = args.findIndex((arg) => arg.length === 1 && arg[0] === image);
    if (position < 0) continue;
    const param = functions.get(callee)?.params[position] ?? '';
    const suffix = own ?? imageSuffixIn(functions, callee, param, visited);
    if (suffix) return suffix;
  }
  return undefined;
}
