// The shadow: what the probes remember of the job's memory, and how the worker lays it out.

/** The bits of a region's `shadow` word. */
export const SHADOW = {
  /** Each grain has a cell with its last write. */
  writes: 1,
  /** And two more, with reads. */
  reads: 2,
  /** The cells are in the work-group's slot. */
  local: 4,
  /** Each byte has a mark that is set once it is written, and lasts from launch to launch. */
  marks: 8,
};

/** How a kernel may use one of its regions. */
export interface Use {
  /** The bytes that one cell stands for. No write is smaller. */
  readonly grain: number;
  readonly reads: boolean;
  readonly writes: boolean;
}

export interface ShadowPlan {
  /** By kernel, for each region of its plan. */
  readonly uses: Readonly<Record<string, readonly (Use | undefined)[]>>;
  readonly races: boolean;
  readonly unset: boolean;
}
