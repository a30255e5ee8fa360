import { create } from 'zustand';
import type { BenchProgress, BenchReport, BenchSettings } from '../../shared/bench/model';
import { persistStore } from '../workbench/persist';
import { BENCH } from '../workbench/slices';

export interface SweepChoice {
  readonly param: string;
  /** As typed. */
  readonly values: string;
}

interface BenchState {
  /** Of the last measurement that ended. */
  readonly report?: BenchReport;
  readonly jobPath?: string;
  /** Present while measuring. */
  readonly progress?: BenchProgress & { readonly points?: number };
  /** The name of the kernel whose times are drawn. */
  readonly kernel?: string;
  /** By job. */
  readonly sweeps: Readonly<Record<string, SweepChoice | undefined>>;
}

export const useBench = create<BenchState>(() => ({ sweeps: {} }));

export const useBenchSettings = create<BenchSettings>(() => ({}));
persistStore(useBenchSettings, BENCH);

export const chooseSweep = (jobPath: string, choice: SweepChoice | undefined): void =>
  useBench.setState(({ sweeps }) => ({ sweeps: { ...sweeps, [jobPath]: choice } }));
