const MIB = 2 ** 20;

/** What a job may ask for. docs/jobs.md states the same figures. */
export const LIMITS = {
  /** Of a job file, a source or a header. */
  fileBytes: 16 * MIB,
  /** Lists and objects inside each other in a job file. */
  jobDepth: 64,
  expressionLength: 4096,
  expressionDepth: 64,
  /** Params that each depend on the next. */
  paramChain: 64,
  queues: 64,
  /** Besides the main one. */
  programs: 64,
  /** Kernel strings of a host file that are built beside the job's own, for their diagnostics. */
  otherStrings: 32,
  /** Steps carried out in one run, each pass counted. A trace this long takes 360 MB. */
  commands: 10_000_000,
  /** Of a capture or a trace file: commands, and the host's calls beside them. */
  traceCommands: 12_000_000,
  traceSpans: 30_000_000,
  /** That `clwb trace` lists. */
  listedGaps: 100_000,
  /** Of each kind, for each job, besides its baseline. */
  historyEntries: 100,
  /** The job, sources and headers of one entry. */
  historyTextBytes: 2 * MIB,
  historyNameLength: 60,
  historyNoteLength: 2000,
  /** Of one event in a trace file. */
  traceEventBytes: 64 * MIB,
  /** Of a .npz file, and of each array in it. */
  archiveBytes: 1024 * MIB,
  /** Of what a capture records, unless it is given another. */
  captureBytes: 8192 * MIB,
  /** Of a Matrix Market file, with those that its symmetry implies. */
  matrixEntries: 2 ** 27,
  printfBytes: 16 * MIB,
  /** Of one search. */
  trials: 100_000,
  tuningWorkers: 16,
  /** That one name of a Slurm partition asks for. */
  slurmNodes: 64,
  /** The macros that Tune offers as likely knobs, and as many others. Any can be named. */
  knobs: 32,
  /** Of what Clang prints of one program: about 25,000 lines of ordinary code. */
  analysisBytes: 256 * MIB,
  analysisSeconds: 60,
  /** Of what a compiler or a disassembler prints of one program. */
  listingBytes: 64 * MIB,
  lintsOfRule: 100,
  /** Recorded of the work-item that is debugged, and as many of the rest of its work-group. */
  debugEvents: 2_000_000,
  mostDebugEvents: 16_000_000,
  /** That `clwb debug` lists, and the numbers in all of them. */
  debugStops: 100_000,
  debugValues: 4_000_000,
} as const;
