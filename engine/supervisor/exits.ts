import type { Problem } from '../../shared/problem';

/** What a worker's death says of its cause. */
export type Ending = 'access' | 'abort' | 'stack' | 'division' | 'trap' | 'outside';

/** By signal, or by the name of the exit code that Windows gives in its place. */
const ENDINGS: Record<string, Ending> = {
  SIGSEGV: 'access',
  SIGBUS: 'access',
  SIGABRT: 'abort',
  SIGFPE: 'division',
  SIGILL: 'trap',
  SIGTRAP: 'trap',
  SIGKILL: 'outside',
  SIGTERM: 'outside',
  SIGINT: 'outside',
  SIGHUP: 'outside',
  SIGQUIT: 'outside',
  SIGXCPU: 'outside',
  STATUS_ACCESS_VIOLATION: 'access',
  STATUS_HEAP_CORRUPTION: 'abort',
  STATUS_STACK_BUFFER_OVERRUN: 'abort',
  STATUS_STACK_OVERFLOW: 'stack',
  STATUS_INTEGER_DIVIDE_BY_ZERO: 'division',
  STATUS_INTEGER_OVERFLOW: 'division',
  STATUS_ILLEGAL_INSTRUCTION: 'trap',
};

export const WINDOWS_EXITS: Record<number, string> = {
  0xc0000005: 'STATUS_ACCESS_VIOLATION',
  0xc000001d: 'STATUS_ILLEGAL_INSTRUCTION',
  0xc0000094: 'STATUS_INTEGER_DIVIDE_BY_ZERO',
  0xc0000095: 'STATUS_INTEGER_OVERFLOW',
  0xc00000fd: 'STATUS_STACK_OVERFLOW',
  0xc0000374: 'STATUS_HEAP_CORRUPTION',
  0xc0000409: 'STATUS_STACK_BUFFER_OVERRUN',
};

/** Nothing for a problem that is no worker's death, or one whose cause is not known. */
export const endingOf = ({ signal = '' }: Pick<Problem, 'signal'>): Ending | undefined =>
  ENDINGS[signal];
