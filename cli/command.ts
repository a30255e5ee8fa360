import type { Option } from 'commander';
import type { Engine } from '../engine';
import type { Report } from '../shared/task';

export interface Session {
  readonly engine: Engine;
  /** Aborts on Ctrl+C. */
  readonly signal: AbortSignal;
  readonly json: boolean;
}

/** What a command found, in both its forms. The status, device and problems print themselves. */
export interface Outcome {
  readonly report: Report;
  /** More fields for the JSON object. */
  readonly json?: object;
  readonly text?: string;
}

export interface CliCommand<Options = never> {
  /** In commander's notation: `run <file>`. */
  readonly usage: string;
  readonly summary: string;
  readonly options: readonly Option[];
  /** With `--host`, it takes this machine's devices as well. */
  readonly keepsLocal?: boolean;
  /** Why it takes no `--host`, though it chooses a device. */
  readonly refusesHost?: string;
  /** It begins with the first node of a Slurm partition, and takes the others as they come. */
  readonly takesLateHosts?: boolean;
  run(args: readonly string[], options: Options, session: Session): Promise<Outcome>;
}
