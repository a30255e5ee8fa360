import type { Version } from '../shared/device/model';

/** Reads `OpenCL 3.0 ...` and `OpenCL C 1.2 ...`. Text with no version in it gives 0.0. */
export function parseVersion(text: string): Version {
  const [, major = 0, minor = 0] = /(\d+)\.(\d+)/.exec(text) ?? [];
  return Object.freeze({ text: text.trim(), major: Number(major), minor: Number(minor) });
}
