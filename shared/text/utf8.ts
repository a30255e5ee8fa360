/**
 * For bytes that come in pieces: `more` says that another follows. A byte-order mark is dropped,
 * so no later code meets one, and what is not UTF-8 becomes U+FFFD.
 */
export function createDecoder(): (bytes?: Uint8Array, more?: boolean) => string {
  const decoder = new TextDecoder();
  return (bytes, more = false) => decoder.decode(bytes, { stream: more });
}

export const decodeText: (bytes: Uint8Array) => string = createDecoder();

/** Whether decoding may have replaced some of the text. */
export const isReplaced = (text: string): boolean => text.includes('\uFFFD');

export const SAVE_AS_UTF8 =
  '\uFFFD stands for bytes that are not UTF-8. Save the original file as UTF-8.';

/** What to write over `original`, so that the file keeps its byte-order mark. */
export const withMarkOf = (original: Uint8Array, text: string): string =>
  [0xef, 0xbb, 0xbf].every((byte, i) => original[i] === byte) ? `\uFEFF${text}` : text;
