import type { DeviceDescription } from '../../shared/device/model';
import type { Job, LaunchStep } from '../../shared/job/schema';
import type { KernelInfo } from '../../shared/kernel';
import type { ErrorName } from '../../shared/opencl/error-codes';
import type { Fix, JobPath } from '../../shared/problem';

export interface Geometry {
  readonly global: readonly number[];
  readonly local?: readonly number[];
  readonly offset?: readonly number[];
}

/** The most that one kernel may be given. */
export const ARGUMENT_LIMITS = [
  'CL_DEVICE_MAX_READ_IMAGE_ARGS',
  'CL_DEVICE_MAX_WRITE_IMAGE_ARGS',
  'CL_DEVICE_MAX_SAMPLERS',
  'CL_DEVICE_MAX_CONSTANT_ARGS',
  'CL_DEVICE_MAX_PARAMETER_SIZE',
] as const;
export type ArgumentLimits = Readonly<Record<(typeof ARGUMENT_LIMITS)[number], number>>;

/** All that the rules may ask about one launch. */
export interface LaunchFacts extends Geometry {
  readonly device: DeviceDescription;
  readonly limits: ArgumentLimits;
  readonly kernel: KernelInfo;
  /** False only if it is sure that the kernel calls no function with such a name. */
  readonly mayCall: (name: RegExp) => boolean;
  /** What the program was built with. */
  readonly options: readonly string[];
  /** For each argument, the size of the `__local` memory or of the buffer that it is given. */
  readonly bytes: readonly number[];
  /** The job as it is written, for fixes that keep its expressions. */
  readonly job: Pick<Job, 'params' | 'options'>;
  readonly step: Pick<LaunchStep, 'global' | 'local' | 'offset' | 'args'>;
  /** Leads to the step. */
  readonly path: JobPath;
}

export interface RuleViolation {
  /** What a driver that enforces the rule returns. */
  readonly error?: ErrorName;
  readonly message: string;
  /** From the step on. */
  readonly field: JobPath;
  readonly hints?: readonly string[];
  readonly fixes?: readonly Fix[];
}

export type LaunchRule = (launch: LaunchFacts) => RuleViolation | undefined;
