import { loginProblem, lostProblem } from './failures';
import { relayScript } from './relay-script';
import type { Route } from './route';
import { startSsh } from './ssh';

/** Logs in to `host` and starts the relay there. */
export const sshRoute = (host: string): Route => ({
  start: (relayBytes) => startSsh(host, `exec sh -c '${relayScript(relayBytes)}'`),
  hear: (text) => text,
  windsDown: false,
  startProblem: (stderr, silent) => loginProblem(host, stderr, silent),
  lostProblem: (stderr, silent) => lostProblem(host, stderr, silent),
});
