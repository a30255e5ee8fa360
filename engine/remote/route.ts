import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import type { Problem } from '../../shared/problem';

/** One way to a relay: a program whose standard input and output lead there. */
export interface Route {
  /** The relay's text, of this length, is the first thing that the program is sent. */
  start(relayBytes: number): ChildProcessWithoutNullStreams;
  /** Reads its standard error, and gives what is worth keeping. `alive` makes the login wait longer. */
  hear(text: string, alive: (seconds: number) => void): string;
  /** Whether, once the relay runs, the program must be left to end by itself. */
  readonly windsDown: boolean;
  /** Why it ended, or stayed `silent`, before the relay spoke. */
  startProblem(stderr: string, silent: boolean): Problem;
  lostProblem(stderr: string, silent: boolean): Problem;
}
