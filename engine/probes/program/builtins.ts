/** How a built-in function uses the memory that one of its arguments points to. */
export interface MemoryUse {
  readonly mode: 'read' | 'write' | 'update';
  readonly atomic?: boolean;
  /** The places of arguments: the pointer, the offset from it, and the value that is stored. */
  readonly pointer: number;
  readonly offset?: number;
  readonly data?: number;
  /** In elements: how many it moves, how far one step of the offset goes, and the alignment. */
  readonly count: number;
  readonly stride: number;
  readonly alignment: number;
}

const ONE = { count: 1, stride: 1, alignment: 1 };
const VECTOR_MOVE = /^v(load|store)(a?)(_half)?(\d*)(?:_rt[eznp])?$/;

export function memoryUseOf(name: string): MemoryUse | undefined {
  const [, verb, aligned, half, lanes] = VECTOR_MOVE.exec(name) ?? [];
  if (verb) {
    const count = Number(lanes || 1);
    const stride = aligned && count === 3 ? 4 : count;
    const sizes = { count, stride, alignment: aligned ? stride : 1 };
    return verb === 'load'
      ? { mode: 'read', offset: 0, pointer: 1, ...sizes }
      : { mode: 'write', offset: 1, pointer: 2, data: half ? undefined : 0, ...sizes };
  }
  if (/^atom(?:ic)?_(?!work_item_fence)/.test(name)) {
    const stores = /^atomic_(?:store|init|flag_clear)/.test(name);
    const mode = name.startsWith('atomic_load') ? 'read' : stores ? 'write' : 'update';
    return { mode, atomic: name !== 'atomic_init', pointer: 0, ...ONE };
  }
  if (/^(?:sincos|fract|modf|frexp|lgamma_r)$/.test(name))
    return { mode: 'write', pointer: 1, ...ONE };
  return name === 'remquo' ? { mode: 'write', pointer: 2, ...ONE } : undefined;
}

export type MeetingKind = 'barrier' | 'wait' | 'copy' | 'collective';

/** Functions that every work-item of a work-group must call together. */
export function meetingKindOf(name: string): MeetingKind | undefined {
  if (name === 'barrier' || name === 'work_group_barrier') return 'barrier';
  if (name === 'wait_group_events') return 'wait';
  if (/^async_work_group_(?:strided_)?copy$/.test(name)) return 'copy';
  return name.startsWith('work_group_') ? 'collective' : undefined;
}

/** They take a pointer, and neither read nor write the program's data through it. */
export const ignoresPointers = (name: string): boolean =>
  /^(?:printf|prefetch|get_fence|(?:__)?to_(?:global|local|private))$/.test(name);
