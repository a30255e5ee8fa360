import { join } from 'node:path';
import { protocol } from 'electron';

const SCHEME = 'clwb';
export const PAGE_URL = `${SCHEME}://app/index.html`;

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  "connect-src 'self'",
  // Monaco writes its themes and its layout as inline styles.
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self' data:",
  "img-src 'self' data: blob:",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** clang-format is WebAssembly. Only its worker may compile that. */
const policyFor = (pathname: string): string =>
  pathname === '/format.worker.js'
    ? CONTENT_SECURITY_POLICY.replace("script-src 'self'", "$& 'wasm-unsafe-eval'")
    : CONTENT_SECURITY_POLICY;

/** Must run before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    {
      scheme: SCHEME,
      privileges: { standard: true, secure: true, supportFetchAPI: true, codeCache: true },
    },
  ]);
}

/** Serves the page from an origin of its own, from which no other file can be reached. */
export function servePage(folder: string): void {
  // Deprecated, but `protocol.handle` first loads Node's fetch, and adds 40 ms to the start.
  protocol.registerFileProtocol(SCHEME, ({ url }, respond) => {
    // URL has resolved every "..", and nothing is decoded after it.
    const { pathname } = new URL(url);
    const headers = { 'Content-Security-Policy': policyFor(pathname) };
    respond({ path: join(folder, pathname), headers });
  });
}
