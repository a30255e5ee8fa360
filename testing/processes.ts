import { readFileSync } from 'node:fs';

function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

export const childrenOf = (pid: number): number[] =>
  readProc(`${pid}/task/${pid}/children`).split(' ').filter(Boolean).map(Number);

/** A zombie has ended: only its parent has yet to hear of it. */
export const isAlive = (pid: number): boolean =>
  /^State:\s+[^Z\s]/m.test(readProc(`${pid}/status`));
