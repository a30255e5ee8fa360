import koffi from 'koffi';
import { fail, messageOf } from '../shared/problem';

type Library = ReturnType<typeof koffi.load>;

const LOADERS: Partial<Record<NodeJS.Platform, string>> = {
  win32: 'OpenCL.dll',
  darwin: '/System/Library/Frameworks/OpenCL.framework/OpenCL',
};

/** The most that koffi gives. A compiler recurses once for each `else if`, on this stack. */
const STACK_BYTES = 16 * 2 ** 20;

try {
  koffi.config({ sync_stack_size: STACK_BYTES });
} catch {
  // A program that uses koffi itself has loaded a library already, and its settings stand.
}

let library: Library | undefined;

/** What the system says on loading a driver's library, if that fails. Loaders keep it to themselves. */
export function loadFailure(driver: string): string | undefined {
  try {
    koffi.load(driver, { lazy: true });
    return undefined;
  } catch (error) {
    return messageOf(error).replace(/^Failed to load shared library: /, '');
  }
}

/** The system's OpenCL loader, opened on first use. */
export function loader(): Library {
  const name = LOADERS[process.platform] ?? 'libOpenCL.so.1';
  try {
    return (library ??= koffi.load(name));
  } catch (error) {
    return fail('device', `The OpenCL loader ${name} can't be loaded: ${messageOf(error)}`);
  }
}
