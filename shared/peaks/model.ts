import * as z from 'zod';
import { formatDuration, formatRate } from '../format';
import { jobRequestSchema, type Report } from '../task';
import { timeSourceShape } from '../trace/clock';

/** Every figure, in the order in which they are measured and shown. */
export const PEAKS = {
  writeBandwidth: { group: 'Global memory', title: 'Write', unit: 'B/s' },
  readBandwidth: { group: 'Global memory', title: 'Read', unit: 'B/s' },
  copyBandwidth: { group: 'Global memory', title: 'Copy', unit: 'B/s' },
  fp32: { group: 'Arithmetic', title: 'fp32', unit: 'FLOP/s' },
  fp64: { group: 'Arithmetic', title: 'fp64', unit: 'FLOP/s' },
  upload: { group: 'Transfers', title: 'To device', unit: 'B/s' },
  download: { group: 'Transfers', title: 'To host', unit: 'B/s' },
  pinnedUpload: { group: 'Transfers', title: 'To device, pinned', unit: 'B/s' },
  pinnedDownload: { group: 'Transfers', title: 'To host, pinned', unit: 'B/s' },
  launchLatency: { group: 'Launches', title: 'Latency', unit: 'ns' },
  emptyKernel: { group: 'Launches', title: 'Shortest kernel', unit: 'ns' },
  roundTrip: { group: 'Launches', title: 'Round trip', unit: 'ns' },
} as const;
export type PeakName = keyof typeof PEAKS;
export const PEAK_NAMES = Object.keys(PEAKS) as PeakName[];

const figureSchema = z.object({
  /** In the unit that `PEAKS` gives. A rate is the best sample's, and a time is the median. */
  value: z.number().positive(),
  /** Of a rate: the median sample's. */
  median: z.number().positive().optional(),
  /** Of arithmetic on a CPU: the part of its cores' time that the kernel got. */
  coreShare: z.number().optional(),
  /** The kernel or call that reached it. */
  method: z.string(),
});
export type Figure = z.infer<typeof figureSchema>;

const figuresSchema = z.partialRecord(z.enum(PEAK_NAMES), figureSchema);
export type Figures = z.infer<typeof figuresSchema>;

export const peaksSchema = z.object({
  measuredAt: z.iso.datetime({ offset: true }),
  driverVersion: z.string(),
  computeUnits: z.number(),
  ...timeSourceShape,
  /** Without what the device lacks. */
  figures: figuresSchema,
});
export type Peaks = z.infer<typeof peaksSchema>;

/** Its `timeout` is for one launch or build. */
export const peaksRequestSchema = jobRequestSchema
  .pick({ device: true, deviceKey: true, timeout: true })
  .extend({
    /** Remembers the result even if it looks disturbed and the earlier one does not. */
    replace: z.boolean().optional(),
  });
export type PeaksRequest = z.infer<typeof peaksRequestSchema>;

export interface PeaksProgress {
  /** Absent while the kernels build. */
  readonly measuring?: PeakName;
  /** Those that are done. */
  readonly figures: Figures;
}

export interface PeaksReport extends Report {
  readonly peaks?: Peaks;
  /** The earlier ones, where they stay because `peaks` look disturbed. */
  readonly kept?: Peaks;
  /** The file that remembers them. */
  readonly savedIn?: string;
}

export const progressText = ({ measuring }: Pick<PeaksProgress, 'measuring'>): string =>
  measuring ? `${PEAKS[measuring].group}: ${PEAKS[measuring].title}` : 'Building the kernels';

export function formatPeak(name: PeakName, value: number): string {
  const { unit } = PEAKS[name];
  return unit === 'ns' ? formatDuration(Math.round(value)) : formatRate(value, unit);
}
