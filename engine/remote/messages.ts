import type { LinkEvent } from '../protocol/messages';
import type { Environment } from '../supervisor/host';
import type { PackedCall } from './sources';

/**
 * One connection carries all the workers of a host, so that a new worker costs no new login. The
 * relay at its far end starts them, and passes on their calls and events as they are.
 */
export type ToRelay =
  | { readonly type: 'beat' }
  | { readonly type: 'ask'; readonly id: number; readonly method: string; readonly params: unknown }
  | {
      readonly type: 'launch';
      readonly id: number;
      readonly script: string;
      readonly environment: Environment;
    }
  | { readonly type: 'call'; readonly id: number; readonly call: PackedCall }
  | { readonly type: 'kill'; readonly id: number };

export type FromRelay =
  | { readonly type: 'beat' }
  | { readonly type: 'answer'; readonly id: number; readonly result: unknown }
  | { readonly type: 'refusal'; readonly id: number; readonly reason: string }
  | { readonly type: 'event'; readonly id: number; readonly event: LinkEvent };

/** A file in the host's cache. Its name starts with a folder that is named after its contents. */
export interface CacheEntry {
  readonly name: string;
  readonly size: number;
}
