import { afterAll } from 'vitest';
import { FrontEnd } from '../engine/clang/front-end';
import { assembleProgram, type ProgramSpec } from '../engine/source/assemble';
import { Documents } from '../engine/source/documents';
import type { DeviceDescription } from '../shared/device/model';

const V1_2 = { text: 'OpenCL 1.2', major: 1, minor: 2 };

/** All that Clang is told of a device. */
export const CLANG_DEVICE = {
  version: V1_2,
  languageVersion: V1_2,
  extensions: ['cl_khr_fp64', 'cl_khr_int64_base_atomics', 'cl_khr_global_int32_base_atomics'],
  features: [],
  addressBits: 64,
  fp64: true,
  images: true,
} as Partial<DeviceDescription> as DeviceDescription;

interface Setting extends Partial<ProgramSpec> {
  /** Other files, by their names in /src. */
  readonly files?: Readonly<Record<string, string>>;
  readonly device?: Partial<DeviceDescription>;
}

/** `text` as /src/k.cl, which is on no disk. */
export function programOf(text: string, { files, device, ...spec }: Setting = {}) {
  const texts = Object.entries({ 'k.cl': text, ...files }).map(([name, is]) => [
    `/src/${name}`,
    is,
  ]);
  const program = assembleProgram(
    { folder: '/src', sources: ['k.cl'], options: '', defines: {}, ...spec },
    new Documents(Object.fromEntries(texts)),
  );
  return { program, device: { ...CLANG_DEVICE, ...device } };
}

/** The real Clang, with no driver. */
export function useFrontEnd() {
  const frontEnd = new FrontEnd();
  afterAll(() => frontEnd.dispose());
  const analyse = (...given: Parameters<typeof programOf>) => frontEnd.analyse(programOf(...given));
  return { frontEnd, analyse };
}
