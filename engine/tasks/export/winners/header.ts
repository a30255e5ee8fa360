import { formatDuration } from '../../../../shared/format';
import type { Winner } from '../../tune/winners';
import { escapeField } from '../generator/c/reserved';
import { string } from '../generator/c/statements';
import { commentText, indent, paragraphs, wrap, type Lines } from '../generator/lines';
import { Names, wordSet } from '../generator/names';
import type { WinnerTable } from './table';

/** The header's own names, and the keywords that C++ has beyond C's. */
const TAKEN = wordSet(`
  best best_distance defines device distance i median_ns name platform size_t strlen strncmp strspn winner
  and and_eq bitand bitor catch char16_t char32_t char8_t class co_await co_return co_yield compl
  concept const_cast consteval constinit decltype delete dynamic_cast explicit export friend mutable
  namespace new noexcept not not_eq operator or or_eq private protected public reinterpret_cast
  requires static_cast template this throw try typeid typename using virtual wchar_t xor xor_eq`);

interface Column {
  readonly field: string;
  readonly type: string;
  valueIn(winner: Winner): string;
}

function columnsOf({ sizes, tuned, winners }: WinnerTable) {
  // In lower case, since an application may well have macros with the params' names.
  const names = new Names((name) => (TAKEN.has(name) ? `${name}_` : escapeField(name)));
  const column = (group: 'given' | 'tuned') => (name: string) => {
    const whole = winners.every((winner) => Number.isSafeInteger(winner[group][name]));
    return {
      field: names.claim(name.toLowerCase().match(/\w+/g)!.join('_')),
      type: whole ? 'long long' : 'double',
      valueIn: (winner: Winner) => {
        const value = winner[group][name]!;
        return whole ? String(value) : value.toExponential();
      },
    };
  };
  return { sizes: sizes.map(column('given')), tuned: tuned.map(column('tuned')) };
}

function rowOf(winner: Winner, columns: readonly Column[]): Lines {
  const { device, defines, medianNs } = winner;
  const macros = Object.entries(defines).map(([name, value]) => `#define ${name} ${value}\n`);
  const values = [
    ...[device.name, device.platform].map(string),
    ...columns.map((column) => column.valueIn(winner)),
    string(macros.join('')),
    String(Math.round(medianNs)),
  ];
  const time = formatDuration(medianNs).replace('µ', 'u');
  return [
    `// ${time}, with driver ${commentText(device.driverVersion)}`,
    `{${values.join(', ')}},`,
  ];
}

function lookUps(prefix: string, sizes: readonly Column[]): Lines[] {
  const [type, table] = [`${prefix}_winner`, `${prefix}_winners`];
  const parameters = ['const char *device', ...sizes.map(({ type, field }) => `${type} ${field}`)];
  const each = (body: Lines) => [
    `for (size_t i = 0; i < sizeof ${table} / sizeof *${table}; i++) {`,
    ...indent([
      `const ${type} *winner = &${table}[i];`,
      `if (!${prefix}_is_named(device, winner->device)) continue;`,
      ...body,
    ]),
    '}',
  ];
  const define = (name: string, body: Lines) => [
    `static inline const ${type} *${prefix}_${name}(${parameters.join(', ')}) {`,
    ...indent(body),
    '}',
  ];
  const equal = sizes.map(({ field }) => `winner->${field} == ${field}`).join(' && ');
  const exact = [
    [
      '// Some drivers put spaces around CL_DEVICE_NAME.',
      `static inline int ${prefix}_is_named(const char *device, const char *name) {`,
      '    device += strspn(device, " ");',
      '    if (strncmp(device, name, strlen(name)) != 0) return 0;',
      '    device += strlen(name);',
      `    return device[strspn(device, " ")] == '\\0';`,
      '}',
    ],
    [
      '// The winner for a CL_DEVICE_NAME and this very problem, or NULL.',
      ...define('find_winner', [
        ...each([equal ? `if (${equal}) return winner;` : 'return winner;']),
        'return NULL;',
      ]),
    ],
  ];
  if (!sizes.length) return exact;
  return [
    ...exact,
    [
      '// How many times larger one size is than the other.',
      `static inline double ${prefix}_apart(double a, double b) {`,
      '    if (a <= 0 || b <= 0) return 1 + (a > b ? a - b : b - a);',
      '    return a > b ? a / b : b / a;',
      '}',
    ],
    [
      '// The winner of the nearest problem on that device, or NULL. It was checked at its own size',
      "// only: make sure that it suits yours, as where a tile must divide the problem's size.",
      ...define('nearest_winner', [
        `const ${type} *best = NULL;`,
        'double best_distance = 0;',
        ...each([
          'double distance = 1;',
          ...sizes.map(
            ({ field }) =>
              `distance *= ${prefix}_apart((double)winner->${field}, (double)${field});`,
          ),
          'if (best && distance >= best_distance) continue;',
          'best = winner;',
          'best_distance = distance;',
        ]),
        'return best;',
      ]),
    ],
  ];
}

/** A header for C99 and C++. `prefix` begins each of its names. */
export function printHeader(job: string, prefix: string, table: WinnerTable): string {
  const { sizes, tuned } = columnsOf(table);
  const guard = `${prefix.toUpperCase()}_WINNERS_H`;
  const fields = (title: string, columns: readonly Column[]) =>
    columns.length ? [`// ${title}`, ...columns.map(({ type, field }) => `${type} ${field};`)] : [];
  const lines = paragraphs(
    [
      `// The fastest correct configurations of ${commentText(job)}, exported from CL Workbench.`,
      `#ifndef ${guard}`,
      `#define ${guard}`,
    ],
    ['#include <stddef.h>', '#include <string.h>'],
    [
      'typedef struct {',
      ...indent([
        'const char *device, *platform;',
        ...fields('The problem.', sizes),
        ...fields('What won. A local size of 0 means that the driver should choose.', tuned),
        "// The macros that follow from that, to put before the kernels' source.",
        'const char *defines;',
        'long long median_ns;',
      ]),
      `} ${prefix}_winner;`,
    ],
    [
      `static const ${prefix}_winner ${prefix}_winners[] = {`,
      ...indent(table.winners.flatMap((winner) => rowOf(winner, [...sizes, ...tuned]))),
      '};',
    ],
    ...lookUps(prefix, sizes),
    ['#endif'],
  );
  return `${lines.flatMap((line) => wrap(line, /\/\/.*/)).join('\n')}\n`;
}
