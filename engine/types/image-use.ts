import { nodesOf, type Functions } from '../../shared/c/walk';
import type { ImageSuffix } from '../../shared/types/image';

const ACCESSOR = /^(?:read|write)_image(f|h|i|ui)$/;

/** How a function first reads or writes one of its images, itself or through those that it calls. */
export function imageSuffixIn(
  functions: Functions,
  name: string,
  image: string,
  visited = new Set<string>(),
): ImageSuffix | undefined {
  const body = functions.get(name)?.body;
  if (!body || visited.has(`${name} ${image}`)) return undefined;
  visited.add(`${name} ${image}`);
  for (const { op, text: callee, args } of nodesOf(body)) {
    const position = args.findIndex((arg) => arg.op === 'name' && arg.text === image);
    if (op !== 'call' || position < 0) continue;
    const own = ACCESSOR.exec(callee)?.[1] as ImageSuffix | undefined;
    const param = functions.get(callee)?.params[position]?.text ?? '';
    const suffix = own ?? imageSuffixIn(functions, callee, param, visited);
    if (suffix) return suffix;
  }
  return undefined;
}
