import type { WebContents } from 'electron';
import type { Events } from '../shared/ipc/contract';
import { WIRE } from './wire';

export function emit<Name extends keyof Events>(
  page: WebContents,
  name: Name,
  event: Events[Name],
): void {
  if (!page.isDestroyed()) page.send(WIRE.event, name, event);
}
