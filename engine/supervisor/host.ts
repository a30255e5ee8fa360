import type { SavedData } from '../../shared/data/model';
import type { Call, LinkEvent } from '../protocol/messages';

/** One running worker process. */
export interface Link {
  send(call: Call): void;
  /** Ends the process, whatever it is doing. An `exit` event follows soon. */
  kill(): void;
}

export type Environment = Readonly<Record<string, string>>;

/** One spell of contact with a machine. Its workers end with it. */
export interface Attachment {
  /** Aborts with the `Problem` that ended it. */
  readonly ended: AbortSignal;
  /** Resolves if the machine still answers. */
  confirm(): Promise<unknown>;
  /** Names the machine, and the GPUs of it that a scheduler has granted. Two hosts may share both. */
  readonly machine?: string;
  readonly gpus?: string;
}

/** A machine that runs workers. */
export interface Host {
  /** Absent for this machine. */
  readonly name?: string;
  /** As Node names it. Known once `drivers` has answered. */
  readonly platform: string;
  /** The driver libraries that can each be loaded alone. Empty where only the loader knows them. */
  drivers(): Promise<readonly string[]>;
  /** Connects if need be. Throws `ProblemError`. */
  attach(): Promise<Attachment>;
  launch(environment: Environment, listener: (event: LinkEvent) => void): Link;
  /** Makes a file of this machine readable by its workers, and gives the path that they must use. */
  sendFile(path: string, signal?: AbortSignal): Promise<string>;
  /** Has `save` write to a path that its workers can reach, and brings that file to `path`. */
  fetchFile(
    path: string,
    save: (path: string) => Promise<SavedData>,
    signal?: AbortSignal,
  ): Promise<SavedData>;
}
