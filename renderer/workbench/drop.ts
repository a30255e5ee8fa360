import { ProblemError } from '../../shared/problem';
import { bridge } from '../ipc';

interface Drag {
  readonly dataTransfer: DataTransfer | null;
  preventDefault(): void;
}

const DRAGGED_PATH = 'application/x-clwb-path';

/** Lets a file of the workspace be dropped like one from outside. */
export const dragPath = (event: Drag, path: string): void =>
  event.dataTransfer?.setData(DRAGGED_PATH, path);

export const carriesFiles = (event: Drag): boolean =>
  !!event.dataTransfer?.types.some((type) => type === 'Files' || type === DRAGGED_PATH);

/**
 * The paths of a drop's files, which the window may use from now on. Call it in the `drop` handler
 * itself: it claims the drop, which the window would otherwise open.
 */
export async function droppedPaths(event: Drag): Promise<string[]> {
  event.preventDefault();
  const own = event.dataTransfer?.getData(DRAGGED_PATH);
  if (own) return [own];
  const files = [...(event.dataTransfer?.files ?? [])];
  const replies = await Promise.all(files.map((file) => bridge.grantDropped(file)));
  return replies.map((reply) => {
    if ('problems' in reply) throw new ProblemError(reply.problems);
    return reply.value;
  });
}
