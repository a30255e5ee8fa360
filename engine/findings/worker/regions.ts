import type { Launch } from '../../worker/steps/step';
import type { Region } from '../model';

/** The buffers, images and `__local` memory that a launch is given. */
export function regionsOf({ info, args }: Launch): Region[] {
  const bytes = args.bytes();
  return info.args.flatMap(({ name: argument, kind, layout }, i): Region[] => {
    if (kind === 'local')
      return [{ name: argument, argument, type: layout, byteLength: bytes[i]! }];
    if (!args.slots[i]) return [];
    const { name, type, byteLength, shape } = args.slots[i];
    return [{ name, argument, type, byteLength, shape }];
  });
}
