import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import type { Listing } from '../../shared/assembly/model';
import { fail, ProblemError } from '../../shared/problem';
import { readEntries } from '../logs/ptxas';
import { notesOfUndefined, openClang } from './clang';
import { optionsOf, refuse, runTool } from './compiler';
import type { Compilation, Compiled, Tool, Workplace } from './compiler';

/** Clang 14 writes PTX for nothing much newer, and `ptxas` takes it for any later GPU. */
const NEWEST_PTX = 80;
const MAX_REGISTERS = /^-cl-nv-maxrregcount=(?=\d+$)/;
const CUBIN = 'program.cubin';

function cudaTool(command: string, conda: string): Tool {
  const { PATH, CUDA_PATH, CUDA_HOME } = process.env;
  const folder = join(CUDA_PATH ?? CUDA_HOME ?? '/usr/local/cuda', 'bin');
  const hint = `It is in NVIDIA's CUDA Toolkit: the package nvidia-cuda-toolkit, or conda-forge's ${conda}. Put it on the PATH, or set CUDA_PATH.`;
  return { command, hints: [hint], env: { PATH: `${PATH}${delimiter}${folder}` } };
}
const ptxas = () => cudaTool('ptxas', 'cuda-nvcc-tools');

async function assemble(ptx: string, gpu: string, options: readonly string[], place: Workplace) {
  await writeFile(join(place.cwd, 'program.ptx'), ptx);
  const limits = options
    .filter((option) => MAX_REGISTERS.test(option))
    .map((option) => option.replace(MAX_REGISTERS, '--maxrregcount='));
  const apart = /^\.extern\s+\.func(?!.*vprintf)/m.test(ptx) ? ['--compile-only'] : [];
  const flags = ['-v', '-lineinfo', `-arch=${gpu}`, ...limits, ...apart];
  const { ok, stdout, stderr } = await runTool(
    ptxas(),
    [...flags, '-o', CUBIN, 'program.ptx'],
    place,
  );
  return { ok, log: stdout + stderr };
}

/** A listing is worth no failure, so it says why it is missing. */
async function listingFrom(read: () => Promise<string>): Promise<Listing> {
  try {
    return { title: 'Machine code', text: await read() };
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    const { message, hints = [] } = error.problems[0]!;
    return { title: 'Machine code', missing: [message, ...hints].join(' ') };
  }
}

async function readCubin(place: Workplace): Promise<string> {
  const tool = cudaTool('nvdisasm', 'cuda-nvdisasm');
  const { ok, stdout, stderr } = await runTool(tool, ['-c', '-g', CUBIN], place);
  if (!ok) fail('build', `nvdisasm can't read it. ${stderr.split('\n')[0]}`);
  return stdout
    .replace(/^(?:\s+\.\w.*|\.text\..*|\/\/-.*)\r?\n/gm, '')
    .replace(/^ +(\/\*\w+\*\/) +/gm, '  $1  ');
}

/** What the toolkit here makes of a driver's PTX. The driver has an assembler of its own. */
export const machineCodeOf = (ptx: string, options: readonly string[], place: Workplace) =>
  listingFrom(async () => {
    const gpu = /^\.target (sm_\w+)/m.exec(ptx)?.[1] ?? '';
    const { ok, log } = await assemble(ptx, gpu, options, place);
    if (!ok)
      fail('build', `ptxas can't read it, perhaps because it is too old. ${log.split('\n')[0]}`);
    return readCubin(place);
  });

function findLibclc(prefix: string): string {
  const folders = [prefix, '/usr'].flatMap((root) =>
    ['lib', 'lib64', 'share'].map((folder) => join(root, folder, 'clc', 'nvptx64--nvidiacl.bc')),
  );
  return (
    folders.find(existsSync) ??
    fail('device', "This needs libclc, OpenCL's built-in functions, which was not found.", {
      hints: ["Install the package libclc. On Debian it has Clang's version, as in libclc-15."],
    })
  );
}

/** By kernel, in the order of the source, from LLVM's IR. */
function requiredSizes(ir: string): Map<string, number[] | undefined> {
  const kernels = ir.matchAll(/^define .*?@([\w$]+)\(.*!kernel_arg_addr_space.*/gm);
  return new Map(
    Array.from(kernels, ([line, name]) => {
      const id = /!reqd_work_group_size (!\d+)/.exec(line)?.[1];
      const node = id && new RegExp(`^${id} = (.*)`, 'm').exec(ir)?.[1];
      return [name!, node?.match(/(?<=i32 )\d+/g)?.map(Number)];
    }),
  );
}

const DECLARATION = /^(?:\.extern\s+)?(\.func\s+(?:\([^)]*\)\s*)?([\w$]+)\s*\([^)]*\)\s*;)/gm;

/** Clang's PTX for OpenCL, made into what `ptxas` takes. */
function forAssembler(text: string, sizes: ReturnType<typeof requiredSizes>) {
  const definitions = text.matchAll(/\.func\s+(?:\([^)]*\)\s*)?([\w$]+)\s*\([^)]*\)\s*\{/g);
  const defined = new Set(Array.from(definitions, ([, name]) => name));
  const undefinedNames: string[] = [];
  const ptx = text
    // Clang 15 puts such a label into the middle of a call.
    .replace(/^\$?L_*tmp\d+:\r?\n/gm, '')
    // Its calls of printf don't match its own declaration.
    .replace(/call(?:\.uni)? \(retval0\),\s+printf,[^;]*;\s*ld\.param[^;]*;/g, '')
    .replace(DECLARATION, (whole, declaration: string, name: string) => {
      if (defined.has(name)) return whole;
      undefinedNames.push(name);
      return name === 'printf' ? '' : `.extern ${declaration}`;
    })
    // The driver passes a required size on, and the assembler then keeps to the registers that fit.
    .replace(/\.entry ([\w$]+)\([^)]*\)(?!\s*\.reqntid)/g, (head, name: string) =>
      sizes.get(name) ? `${head}\n.reqntid ${sizes.get(name)!.join(', ')}` : head,
    );
  return { ptx, undefinedNames };
}

export async function compileForNvidia(job: Compilation): Promise<Compiled> {
  const { target } = job;
  const version = /release ([\d.]+)/.exec((await runTool(ptxas(), ['--version'], job)).stdout)?.[1];
  const clang = await openClang(job);
  const march = `-march=sm_${Math.min(parseInt(target.slice(3)), NEWEST_PTX)}`;
  const flags = ['-target', 'nvptx64-nvidia-nvcl', march, '-D__NV_CL_C_VERSION=120'];
  const library = ['-Xclang', '-mlink-builtin-bitcode', '-Xclang', findLibclc(clang.prefix)];
  const sizes = requiredSizes((await clang.compile([...flags, '-O0', '-emit-llvm'])).stdout);
  const lines = ['-gline-directives-only', '-fno-dwarf-directory-asm'];
  const { stdout, stderr } = await clang.compile([...flags, ...library, ...lines]);
  const { ptx, undefinedNames } = forAssembler(stdout, sizes);
  const absent = notesOfUndefined(undefinedNames, job);

  const options = optionsOf(job, MAX_REGISTERS);
  const { ok, log } = await assemble(ptx, target, options.vendors, job);
  if (/is not defined for option 'gpu-name'/.test(log))
    fail('device', `ptxas ${version} does not know ${target}.`, { hints: ptxas().hints });
  if (!ok) refuse(log, job);
  const order = [...sizes.keys()];
  const kernels = readEntries(log).map(({ name, registers, spillStores, localBytes, stack }) => ({
    name,
    registers,
    localBytes,
    spillBytes: spillStores,
    privateBytes: stack ?? 0,
    requiredWorkGroupSize: sizes.get(name),
  }));
  return {
    compiler: `${clang.name} and ptxas ${version}`,
    log: stderr + log,
    kernels: kernels.sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name)),
    listings: [{ title: 'PTX', text: ptx }, await listingFrom(() => readCubin(job))],
    binary: await readFile(join(job.cwd, CUBIN)),
    extension: 'cubin',
    notes: [...absent, ...options.notes],
  };
}
