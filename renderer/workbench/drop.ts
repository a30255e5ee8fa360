import { ProblemError } from '../../shared/problem';
import { bridge } from '../ipc';

interface Drag {
  readonly dataTransfer: DataTransfer | null;
  preventDefault(): void;
}

export const carriesFiles = (event: Drag): boolean => !!event.dataTransfer?.types.includes('Files');

/**
 * The paths of a drop's files, which the window may use from now on. Call it in the `drop` handler
 * itself: it claims the drop, which the window would otherwise open.
 */
export async function droppedPaths(event: Drag): Promise<string[]> {
  event.preventDefault();
  const files = [...(event.dataTransfer?.files ?? [])];
  const replies = await Promise.all(files.map((file) => bridge.grantDropped(file)));
  return replies.map((reply) => {
    if ('problems' in reply) throw new ProblemError(reply.problems);
    return reply.value;
  });
}
