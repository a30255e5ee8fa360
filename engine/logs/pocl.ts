import { type Diagnostic, LEVEL, type LineReader, PLACE, placeFrom } from './diagnostic';

const LINE = new RegExp(`^${LEVEL}: (?:${PLACE}(?: <Spelling=${PLACE}>)?: )?(.*)$`);

/** PoCL's form: `error: FILE:5:9 <Spelling=FILE:2:23>: message`. The places are optional. */
export const readPoclLine: LineReader = (text) => {
  const match = LINE.exec(text);
  if (!match) return undefined;
  return {
    level: match[1] as Diagnostic['level'],
    place: placeFrom(match[2], match[3], match[4]),
    spelling: placeFrom(match[5], match[6], match[7]),
    // Its header renames every built-in.
    message: match[8]!.replaceAll("'_cl_", "'"),
  };
};
