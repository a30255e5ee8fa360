import type { Diagnostic, LineReader } from './diagnostic';

const LINE = /^"(.+?)", line (\d+): (?:catastrophic )?(error|warning)(?: #[\w-]+)?: (.*)$/;

/** The form of AMD's older drivers: `"/tmp/OCL12T1.cl", line 5: error: message`. */
export const readEdgLine: LineReader = (text) => {
  const [, file, line, level, message] = LINE.exec(text) ?? [];
  if (!file || !message) return undefined;
  return { level: level as Diagnostic['level'], message, place: { file, line: Number(line) } };
};
