/* eslint-disable no-control-regex */
const NEEDS_SOURCE =
  'not source text. Open the OpenCL C file that it was compiled from, or name it as a job\'s "binary".';

const SPIRV = /^(\x03\x02#\x07|\x07#\x02\x03)/;

/** By the first bytes, read as Latin-1. */
const KINDS: readonly (readonly [start: RegExp, sentence: string])[] = [
  [SPIRV, `is a SPIR-V module, ${NEEDS_SOURCE}`],
  [/^(BC\xC0\xDE|\xDE\xC0\x17\x0B)/, `is LLVM bitcode, ${NEEDS_SOURCE}`],
  [/^poclbin/, `is a program binary of PoCL, ${NEEDS_SOURCE}`],
  [/^(\x7FELF|MZ|\xCF\xFA\xED\xFE|P\xEDU\xBA|CTNI)/, `is a compiled binary, ${NEEDS_SOURCE}`],
  [/^(PK\x03\x04|\x1F\x8B)/, 'is a compressed archive, not text. Unpack it first.'],
  [/^\x93NUMPY/, 'is a NumPy array, not text. Name it as the "file" of a buffer\'s "init".'],
  [/^(\xFF\xFE|\xFE\xFF|([^\0]\0){4}|(\0[^\0]){4})/, 'is not UTF-8 text. Save it as UTF-8.'],
];

/** What a file that holds a NUL byte is, and what to do, as the rest of a sentence about it. */
export function describeBinary(bytes: Buffer): string {
  const start = bytes.toString('latin1', 0, 8);
  return KINDS.find(([pattern]) => pattern.test(start))?.[1] ?? 'is a binary file, not UTF-8 text.';
}

export const isSpirv = (bytes: Buffer): boolean => SPIRV.test(bytes.toString('latin1', 0, 4));
