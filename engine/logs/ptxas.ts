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

/** What NVIDIA's assembler logs of each kernel under `-cl-nv-verbose`. */
export function readResources(log: string): Record<string, KernelResources> {
  const sections = log.split(/Compiling entry function '/).slice(1);
  return Object.fromEntries(
    sections.map((section) => {
      const figures = Object.entries(FIGURES).flatMap(([key, pattern]) => {
        const figure = pattern.exec(section)?.[1];
        return figure ? [[key, Number(figure)]] : [];
      });
      return [section.slice(0, section.indexOf("'")), Object.fromEntries(figures)];
    }),
  );
}
