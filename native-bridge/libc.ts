import koffi from 'koffi';
import type { Address } from './api';

const WINDOWS = process.platform === 'win32';
const PROT_READ_WRITE = 3;
const MAP_PRIVATE_ANONYMOUS = process.platform === 'linux' ? 0x22 : 0x1002;
const MADV_HUGEPAGE = 14;
const HUGE_PAGES_FROM = 4 * 2 ** 20;
const MAP_FAILED = 2n ** 64n - 1n;
const MEM_COMMIT_RESERVE = 0x3000;
const MEM_RELEASE = 0x8000;
const PAGE_READWRITE = 4;

const libc = koffi.load(WINDOWS ? 'ucrtbase.dll' : null);
const fflush = libc.func('int fflush(void *)');

export const memcpy: (
  to: Address | ArrayBufferView,
  from: Address | ArrayBufferView,
  bytes: number,
) => void = libc.func('void memcpy(void *, const void *, size_t)');

/** Sends on what drivers have left in C's buffers for the standard streams, `printf` above all. */
export function flushStandardStreams(): void {
  fflush(null);
}

/** A C function that writes its first argument to standard error, and is safe on any thread. */
export const printErrorFunction = (): Address => koffi.address(libc.symbol('perror'));

interface Pages {
  /** Zeroed pages from the system, or `null`. */
  map(bytes: number): Address | null;
  unmap(address: Address, bytes: number): void;
}

function posixPages(): Pages {
  const mmap = libc.func('void *mmap(void *, size_t, int, int, int, int64_t)');
  const madvise = libc.func('int madvise(void *, size_t, int)');
  return {
    map(bytes) {
      const address: Address = mmap(null, bytes, PROT_READ_WRITE, MAP_PRIVATE_ANONYMOUS, -1, 0);
      if (BigInt.asUintN(64, address) === MAP_FAILED) return null;
      // Faults on small pages take most of the time of filling a large buffer. It is only a hint.
      if (process.platform === 'linux' && bytes >= HUGE_PAGES_FROM) {
        madvise(address, bytes, MADV_HUGEPAGE);
      }
      return address;
    },
    unmap: libc.func('int munmap(void *, size_t)'),
  };
}

function windowsPages(): Pages {
  const kernel32 = koffi.load('kernel32.dll');
  const alloc = kernel32.func('void *VirtualAlloc(void *, size_t, uint32_t, uint32_t)');
  const free = kernel32.func('int VirtualFree(void *, size_t, uint32_t)');
  return {
    map: (bytes) => alloc(null, bytes, MEM_COMMIT_RESERVE, PAGE_READWRITE),
    unmap: (address) => free(address, 0, MEM_RELEASE),
  };
}

export const pages: Pages = WINDOWS ? windowsPages() : posixPages();
