import type { ListedDevice } from '../../shared/device/model';
import type { Job } from '../../shared/job/schema';
import { renameDataFiles } from '../../shared/job/data-files';

export type DeviceRef = Pick<ListedDevice, 'platform' | 'name' | 'ordinal'>;

/** A program complete in itself: the worker reads none of the user's sources. */
export interface ProgramSource {
  readonly text: string;
  /** The text of each included file, under the name that the includes now use. */
  readonly headers: Readonly<Record<string, string>>;
  readonly options: readonly string[];
  /** Leaves out the layout behind each buffer argument, which can cost a second build. */
  readonly lean?: boolean;
  /** Present if it is compiled and linked, not built. */
  readonly link?: {
    /** Each under the file name that the driver's messages will have for its text. */
    readonly units: Readonly<Record<string, ProgramSource>>;
    readonly options: readonly string[];
  };
  /** What runs in place of the text, in base64. Any text only declares its kernels. */
  readonly binary?: string;
}

export interface BuildRequest {
  readonly device: DeviceRef;
  readonly source: ProgramSource;
  /** How many programs its job has. The worker keeps at least as many. */
  readonly among?: number;
}

export interface ExecuteRequest extends BuildRequest {
  /** The job's further programs, by name. */
  readonly programs?: Readonly<Record<string, ProgramSource>>;
  readonly job: Job;
  readonly params: Readonly<Record<string, number>>;
  /** Where the worker finds each data file, by its name in the job. */
  readonly files?: Readonly<Record<string, string>>;
  /** The only kernel to launch. */
  readonly kernel?: string;
  /** Surround the buffers with guard bands, and examine the outputs. */
  readonly guards?: boolean;
}

/** The request with the worker's own paths in its job. */
export function withWorkerPaths({ files, ...request }: ExecuteRequest): ExecuteRequest {
  if (!files) return request;
  const job = renameDataFiles(request.job, (name) => files[name] ?? name);
  return { ...request, job };
}
