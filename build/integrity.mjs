import { createHash } from 'node:crypto';

/** A tarball's checksum, as npm writes it. @param {Uint8Array} bytes */
export const integrityOf = (bytes) =>
  `sha512-${createHash('sha512').update(bytes).digest('base64')}`;
