import { Worker } from 'node:worker_threads';

const WATCH = `
  const fs = require('node:fs');
  try {
    while (fs.readSync(0, Buffer.alloc(1)) > 0);
  } catch {}
  try {
    fs.rmSync(require('node:worker_threads').workerData, { recursive: true, force: true });
  } finally {
    process.kill(process.pid, 'SIGKILL');
  }
`;

/**
 * Ends this process when its standard input closes, which happens however the parent dies. It
 * takes a thread, because the main one may be inside a kernel that never returns.
 */
export function dieWithParent(scratchFolder: string): void {
  // With its own streams the thread leaves ours alone: Node would make them non-blocking.
  new Worker(WATCH, { eval: true, workerData: scratchFolder, stdout: true, stderr: true });
}
