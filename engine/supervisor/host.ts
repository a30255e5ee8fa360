import type { Call, LinkEvent } from '../protocol/messages';

/** One running worker process. */
export interface Link {
  send(call: Call): void;
  /** Ends the process, whatever it is doing. An `exit` event follows soon. */
  kill(): void;
}

export type Environment = Readonly<Record<string, string>>;

/** A machine that runs workers. */
export interface Host {
  /** Absent for this machine. */
  readonly name?: string;
  /** The driver libraries that can each be loaded alone. Empty where only the loader knows them. */
  drivers(): Promise<readonly string[]>;
  launch(environment: Environment, listener: (event: LinkEvent) => void): Link;
}
