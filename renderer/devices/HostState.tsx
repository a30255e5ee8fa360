import { CircleAlert, Hourglass, Server, ServerOff } from 'lucide-react';
import type { HostStatus } from '../../shared/host';
import { Spinner } from '../ui/Spinner';

const STATES = {
  off: { text: 'Disconnected', icon: <ServerOff size={13} aria-hidden /> },
  connecting: { text: 'Connecting…', icon: <Spinner /> },
  queued: { text: 'Waiting in the queue', icon: <Hourglass size={13} aria-hidden /> },
  released: { text: 'No allocation', icon: <ServerOff size={13} aria-hidden /> },
  listing: { text: 'Looking for devices…', icon: <Spinner /> },
  connected: { text: 'Connected', icon: <Server size={13} aria-hidden /> },
  lost: { text: 'Connection lost', icon: <CircleAlert size={13} aria-hidden /> },
  failed: { text: 'Not connected', icon: <CircleAlert size={13} aria-hidden /> },
};

/** How a host's state is shown, wherever it is. */
export function describeState(status: HostStatus | undefined) {
  const waiting = status?.state === 'connected' && !status.listing;
  const state = waiting ? 'listing' : (status?.state ?? 'off');
  return { state, ...STATES[state] };
}
