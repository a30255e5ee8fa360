import { MEMORY_SPACES, type KernelCounts, type MemorySpace } from '../../../shared/check/model';
import { SETTLING_CALL } from '../../oclgrind/image-reads';

const HEADER = 'Instructions executed for kernel ';
const TABLE = new RegExp(`${HEADER}'(\\w+)':\\r?\\n((?: *\\d+ - .*\\r?\\n)*)\\r?\\n`, 'g');
/** The engine launches kernels of its own, to learn types and addresses. */
const OUR_KERNEL = /^clwb_/;
const LONGEST_TABLE = 2 ** 16;

/** In mangled names: address spaces by number, and the sizes of types by their letters. */
const SPACES: readonly MemorySpace[] = ['private', 'global', 'constant', 'local'];
const SIZES: Record<string, number> = { c: 1, h: 1, s: 2, t: 2, Dh: 2, l: 8, m: 8, d: 8 };

type Access = [space: MemorySpace, direction: 'loads' | 'stores', bytes: number];

/** Oclgrind counts `vload4` and the atomics as calls, though they move memory too. */
function accessesOfCall(name: string, parameters: string, count: number): Access[] {
  const [, number = 0, type = ''] = /P(?:U3AS(\d))?[VK]*(Dh|\w)/.exec(parameters) ?? [];
  const space = SPACES[Number(number)];
  const [, verb, width] = /^v(load|store)a?(?:_half)?(\d*)/.exec(name) ?? [];
  const bytes = count * (SIZES[type] ?? 4) * Number(width || 1);
  if (!space || !type) return [];
  if (verb) return [[space, verb === 'load' ? 'loads' : 'stores', bytes]];
  return /^atom(ic)?_/.test(name)
    ? (['loads', 'stores'] as const).map((d) => [space, d, bytes])
    : [];
}

function readOperation(text: string, count: number): { name: string; accesses: Access[] } {
  const [, verb, space, bytes] = /^(load|store) (\w+) \((\d+) bytes/.exec(text) ?? [];
  if (verb) {
    const access = [space, `${verb}s`, Number(bytes)] as Access;
    return { name: `${verb} ${space}`, accesses: SPACES.includes(access[0]) ? [access] : [] };
  }
  const [, length, mangled] = /^call _Z(\d+)(\w+)/.exec(text) ?? [];
  if (!mangled) return { name: text.replace(/^call (llvm\.\w+)?.*/, shortCall), accesses: [] };
  const name = mangled.slice(0, Number(length));
  return { name: `${name}()`, accesses: accessesOfCall(name, mangled.slice(name.length), count) };
}

const shortCall = (call: string, intrinsic?: string) =>
  intrinsic ? `${intrinsic}()` : call.slice('call '.length);

function emptyTotals() {
  const none = () => ({ loads: { count: 0, bytes: 0 }, stores: { count: 0, bytes: 0 } });
  const memory = Object.fromEntries(MEMORY_SPACES.map((space) => [space, none()]));
  return {
    launches: 0,
    memory: memory as Record<MemorySpace, ReturnType<typeof none>>,
    operations: new Map<string, number>(),
  };
}

/** Takes Oclgrind's tables of counts out of standard output, where they are mixed with `printf`. */
export class CountReader {
  private readonly totals = new Map<string, ReturnType<typeof emptyTotals>>();
  private rest = '';

  /** Gives what is surely the kernels' own text, and holds back what may start a table. */
  push(piece: string): string {
    const text = (this.rest + piece).replace(TABLE, (_, kernel: string, rows: string) => {
      if (!OUR_KERNEL.test(kernel)) this.add(kernel, rows);
      return '';
    });
    const header = text.lastIndexOf(HEADER);
    const open = header >= 0 && text.length - header < LONGEST_TABLE;
    let cut = open ? header : Math.max(0, text.length - HEADER.length);
    if (/[\uDC00-\uDFFF]/.test(text.charAt(cut))) cut--;
    this.rest = text.slice(cut);
    return text.slice(0, cut);
  }

  end(): string {
    const { rest } = this;
    this.rest = '';
    return rest;
  }

  /** `sizes` has the number of work-items that ran in each launch of each kernel. */
  kernels(sizes: ReadonlyMap<string, readonly number[]>): KernelCounts[] {
    return [...this.totals].map(([name, { launches, memory, operations }]) => ({
      name,
      launches,
      workItems: (sizes.get(name) ?? []).slice(0, launches).reduce((sum, n) => sum + n, 0),
      instructions: [...operations.values()].reduce((sum, n) => sum + n, 0),
      memory,
      operations: [...operations]
        .map(([name, count]) => ({ name, count }))
        .sort((a, b) => b.count - a.count),
    }));
  }

  private add(kernel: string, rows: string): void {
    const totals = this.totals.get(kernel) ?? emptyTotals();
    this.totals.set(kernel, totals);
    totals.launches++;
    for (const [, digits, text] of rows.matchAll(/(\d+) - (.*)/g)) {
      if (text!.startsWith(SETTLING_CALL)) continue;
      const count = Number(digits);
      const { name, accesses } = readOperation(text!, count);
      totals.operations.set(name, (totals.operations.get(name) ?? 0) + count);
      for (const [space, direction, bytes] of accesses) {
        totals.memory[space][direction].count += count;
        totals.memory[space][direction].bytes += bytes;
      }
    }
  }
}
