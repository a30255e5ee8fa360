import { type Diagnostic, LEVEL, type LineReader, PLACE, placeFrom } from './diagnostic';

const LINE = new RegExp(`^${PLACE}: ${LEVEL}: (.*?)(?: \\[-W[\\w,=+#-]+\\])?$`);

/** Clang's own form, which most drivers keep: `input.cl:5:9: error: message`. */
export const readClangLine: LineReader = (text) => {
  const [, file, line, column, level, message] = LINE.exec(text) ?? [];
  if (!message) return undefined;
  return { level: level as Diagnostic['level'], message, place: placeFrom(file, line, column) };
};
