import { mkdir, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fail } from '../../shared/problem';
import { MAIN_FILE } from '../clang/run';
import { optionsOf, refuse, runTool } from './compiler';
import type { Compilation, Compiled, CompiledKernel } from './compiler';

/** A query, and the file that its answer goes to. */
const VERSION = 'OCL_DRIVER_VERSION';
const HINT = 'It is in the package intel-opencl-icd, or intel-ocloc where there is one.';

/** The compiler tries several widths, and may start over. Each try leaves a file, the last first here. */
async function readDumps(folder: string) {
  const round = (file: string) => Number(/_(\d+)_simd/.exec(file)?.[1] ?? 0);
  const files = (await readdir(folder)).filter((file) => file.endsWith('.asm'));
  return Promise.all(
    files
      .sort((a, b) => round(b) - round(a))
      .map(async (file) => {
        const text = await readFile(join(folder, file), 'utf8');
        const lanes = Number(/_simd(\d+)/.exec(file)?.[1]);
        return { text, lanes, kernel: /^\/\/\.kernel (\S+)/m.exec(text)?.[1] };
      }),
  );
}

/** From the YAML in the binary, and the assembly of the width that it names. */
function readKernels(binary: Buffer, dumps: Awaited<ReturnType<typeof readDumps>>) {
  const list = /^kernels:\s*\n((?: .*\n)*)/m.exec(binary.toString('latin1'))?.[1] ?? '';
  const entries = list.split(/^ {2}- name: +/m).slice(1);
  return entries.flatMap((entry) => {
    const name = /[\w$]+/.exec(entry)![0];
    if (name.startsWith('Intel_Symbol_Table')) return [];
    const count = (key: string) => Number(new RegExp(`\\b${key}: +(\\d+)`).exec(entry)?.[1] ?? 0);
    const lanes = count('simd_size');
    const text = dumps.find((dump) => dump.kernel === name && dump.lanes === lanes)?.text;
    const spilled = Number(/^\/\/\.spill size (\d+)/m.exec(text ?? '')?.[1] ?? count('spill_size'));
    const buffers = entry.matchAll(/usage: +\w+_space\s+size: +(\d+)(\s+is_simt_thread)?/g);
    const shares = Array.from(buffers, ([, size, each]) => Number(size) / (each ? 1 : lanes));
    const required = /required_work_group_size: \[(.*)\]/.exec(entry)?.[1];
    const kernel: CompiledKernel = {
      ...{ name, lanes, registers: count('grf_count'), localBytes: count('slm_size') },
      spillBytes: text || spilled ? Math.ceil(spilled / lanes) : undefined,
      privateBytes: Math.ceil(shares.reduce((a, b) => a + b, 0)),
      barrier: count('barrier_count') > 0,
      requiredWorkGroupSize: required?.split(',').map(Number),
      notes: [
        `The registers are those that each wave of ${lanes} work-items is given, used or not. For want of them the compiler makes waves narrower, and then spills.`,
      ],
    };
    return { kernel, text };
  });
}

/** Without the table of variables and the compiler's statistics. */
const codeIn = (assembly: string) =>
  assembly
    .replace(/^(?:\/\/(?:\.(?!kernel)| [+|]| \.inputs).*|\/\/)?\r?\n/gm, '')
    .replace(/ *\/\/ (?:\$\d+)?$/gm, '');

export async function compileForIntel(job: Compilation): Promise<Compiled> {
  const { target, cwd } = job;
  const [dumps, out] = [join(cwd, 'dumps'), join(cwd, 'out')];
  await mkdir(dumps);
  const env = { IGC_ShaderDumpEnable: '1', IGC_DumpToCustomDir: dumps };
  const ocloc = { command: 'ocloc', hints: [HINT], env };
  await runTool(ocloc, ['query', VERSION], job);
  const version = await readFile(join(cwd, VERSION), 'utf8').catch(() => '');
  const compiler = `ocloc ${/^[\d.]*/.exec(version)![0]}`.trim();
  const { standard, vendors, notes } = optionsOf(job, /^-(?:cl-intel|ze)-[\w-]+$/);
  const options = ['-gline-tables-only', '-I', '.', ...standard, ...vendors].join(' ');
  // To a newer ocloc, dg2 is a family.
  const device = target === 'dg2' ? 'acm-g10' : target;
  const what = ['-file', MAIN_FILE, '-device', device, '-options', options];
  const { ok, stdout, stderr } = await runTool(
    ocloc,
    ['compile', ...what, '--format', 'zebin', '-out_dir', out],
    job,
  );
  const log = (stdout + stderr).replace(/^(?:Build succeeded|Command was).*/gm, '').trim();
  if (/Cannot get HW Info|Could not determine device/.test(log))
    fail('device', `${compiler} does not know ${target}.`, { hints: [HINT] });
  if (!ok) refuse(log, job);
  const file = (await readdir(out)).find((name) => !/\.(?:spv|gen|dbg|log)$/.test(name))!;
  const binary = await readFile(join(out, file));
  const kernels = readKernels(binary, await readDumps(dumps));
  const listings = kernels.map(({ kernel, text }) => ({
    ...{ title: 'Machine code', kernel: kernel.name },
    ...(text ? { text: codeIn(text) } : { missing: 'This ocloc writes no assembly.' }),
  }));
  const figures = kernels.map(({ kernel }) => kernel);
  return { compiler, log, kernels: figures, listings, binary, extension: 'elf', notes };
}
