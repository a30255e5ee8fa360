import { dirname } from 'node:path';
import { fail } from '../../shared/problem';
import { findClang } from '../clang/find';
import { MAIN_FILE } from '../clang/run';
import { findUse } from '../source/uses';
import { optionsOf, refuse, runTool, type Compilation } from './compiler';

/** Clang, as the compiler of a GPU's code. */
export async function openClang(job: Compilation, env = process.env) {
  const command = await findClang(env, `Assembly for ${job.target} needs`);
  const ask = async (flag: string) => (await runTool({ command }, [flag], job)).stdout.trim();
  const [about, resources] = await Promise.all([ask('--version'), ask('-print-resource-dir')]);
  const { standard } = optionsOf(job);
  const flags = [
    ...['-x', 'cl', standard.includes('-cl-opt-disable') ? '-O0' : '-O3', ...standard, '-I', '.'],
    ...['-D__OPENCL_VERSION__=200', '-D__IMAGE_SUPPORT__=1', '-Wno-linker-warnings'],
    ...['-fno-caret-diagnostics', '-fno-color-diagnostics', '-fno-crash-diagnostics'],
  ];
  return {
    name: `Clang ${/clang version (\d+)/.exec(about)?.[1]}`,
    /** Its own headers and libraries. */
    resources,
    /** What has its `bin` folder. */
    prefix: dirname(dirname(command)),
    run: (more: readonly string[]) =>
      runTool({ command }, [...flags, ...more, '-S', '-o', '-', MAIN_FILE], job),
    async compile(more: readonly string[]) {
      const output = await this.run(more);
      return output.ok ? output : refuse(output.stderr, job);
    },
  };
}

/** Clang's code may call what nothing defines. For a built-in, that is the library's gap. */
export function notesOfUndefined(symbols: Iterable<string>, { program }: Compilation): string[] {
  const builtIns = [...new Set(symbols)].map((symbol) => {
    const [, length, rest] = /^_Z(\d+)(.*)/.exec(symbol) ?? [];
    if (rest) return rest.slice(0, Number(length));
    if (/^(?:__|v?printf$)/.test(symbol)) return symbol;
    const place = findUse(program.map.everyFile, symbol);
    return fail('build', `The function ${symbol} is declared, but not defined.`, place);
  });
  const names = [...new Set(builtIns)].join(', ');
  return names
    ? [`The compiler's library lacks ${names}. What a call of it costs is left out.`]
    : [];
}
