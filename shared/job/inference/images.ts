import type { KernelArg } from '../../kernel';
import { IMAGE_AXES, imageKindOf } from '../../types/image';
import type { BufferSpec, SamplerSpec } from '../schema';
import type { Grid } from './grid';

/** Formats that every device with images has, and in which nothing that a kernel writes is lost. */
const PIXELS = { f: 'float4', h: 'half4', i: 'int4', ui: 'uint4' };
const LAYERS = 4;

/** Every device with images allows this on every axis. */
export const MAX_IMAGE_SIDE = 2048;

export const DEFAULT_SAMPLER = {
  normalized: false,
  addressing: 'clamp_to_edge',
  filter: 'nearest',
} satisfies SamplerSpec;

/** An image with a pixel for each work-item. */
export function imageFor(arg: KernelArg, { axes }: Pick<Grid, 'axes'>): BufferSpec {
  const kind = imageKindOf(arg.type)!;
  const depth = arg.type.includes('_depth_');
  const type = depth ? 'float' : PIXELS[arg.imageSuffix ?? 'f'];
  const shape = [...IMAGE_AXES[kind]]
    .reverse()
    .map((axis, i) => axes[i] ?? (axis === 'layers' ? LAYERS : axes[0]!))
    .reverse();
  const image = { kind, ...(depth && { order: 'DEPTH' as const }) };
  return { type, shape, image };
}
