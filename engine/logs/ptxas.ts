import type { KernelResources } from '../../shared/assembly/model';
import type { DeviceDescription } from '../../shared/device/model';

/** NVIDIA logs registers and spills only when asked, and only for a build that it has not cached. */
export const RESOURCE_LOG = {
  environment: { CUDA_CACHE_DISABLE: '1' },
  optionsFor: ({ extensions }: Pick<DeviceDescription, 'extensions'>) =>
    extensions.includes('cl_nv_compiler_options') ? ['-cl-nv-verbose'] : [],
};

const FIGURES = {
  registers: /Used (\d+) registers/,
  spillStores: /(\d+) bytes spill stores/,
  spillLoads: /(\d+) bytes spill loads/,
  stack: /(\d+) bytes stack frame/,
} satisfies Record<keyof KernelResources, RegExp>;

export interface Entry extends KernelResources {
  readonly name: string;
  /** `sm_90` */
  readonly gpu: string;
  readonly localBytes: number;
}

const ENTRY = /Compiling entry function '([^']+)' for '(\w+)'/;

/** What NVIDIA's assembler logs of each kernel under `-v`, and so under `-cl-nv-verbose`. */
export function readEntries(log: string): Entry[] {
  const sections = log.split(/(?=Compiling entry function ')/);
  return sections.flatMap((section) => {
    const [, name, gpu] = ENTRY.exec(section) ?? [];
    if (!name || !gpu) return [];
    const figures = Object.entries(FIGURES).flatMap(([key, pattern]) => {
      const figure = pattern.exec(section)?.[1];
      return figure ? [[key, Number(figure)] as const] : [];
    });
    const localBytes = Number(/(\d+) bytes smem/.exec(section)?.[1] ?? 0);
    return { name, gpu, localBytes, ...Object.fromEntries(figures) };
  });
}

export const readResources = (log: string): Record<string, KernelResources> =>
  Object.fromEntries(
    readEntries(log).map(({ name, gpu: _, localBytes: __, ...figures }) => [name, figures]),
  );
