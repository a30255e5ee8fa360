import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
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

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.ttf': 'font/ttf',
  '.wasm': 'application/wasm',
};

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
  protocol.handle(SCHEME, async ({ url }) => {
    // URL has resolved every "..", and nothing is decoded after it.
    const { pathname } = new URL(url);
    const file = join(folder, pathname);
    const headers = {
      'Content-Type': CONTENT_TYPES[extname(file)] ?? 'application/octet-stream',
      'Content-Security-Policy': policyFor(pathname),
    };
    return readFile(file).then(
      (bytes) => new Response(bytes, { headers }),
      () => new Response('Not found', { status: 404 }),
    );
  });
}
