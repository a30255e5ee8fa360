import { existsSync } from 'node:fs';
import { copyFile, cp, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { fail } from '../../shared/problem';
import { notesOfUndefined, openClang } from './clang';
import { optionsOf, refuse } from './compiler';
import type { Compilation, Compiled, CompiledKernel } from './compiler';

const NEWER =
  'ROCm has a newer Clang with its libraries: set ROCM_PATH to its folder. Or install conda-forge\'s packages "clang" and "rocm-device-libs", and set CLWB_CLANG to that Clang.';

/** The folder of AMD's built-in functions. With none, each would count as a call. */
function findLibraries(rocm: string, clang: { prefix: string; resources: string }): string {
  const near = [clang.resources, join(clang.resources, 'lib'), join(clang.prefix, 'lib'), rocm];
  const usual = [...near, '/usr/lib/x86_64-linux-gnu', '/usr/lib/aarch64-linux-gnu', '/usr/lib64'];
  const named = process.env.DEVICE_LIB_PATH;
  const folders = named ? [named] : usual.map((folder) => join(folder, 'amdgcn', 'bitcode'));
  return (
    folders.find((folder) => existsSync(join(folder, 'opencl.bc'))) ??
    fail('device', "This needs AMD's device libraries, which were not found.", {
      hints: [
        'Install the package rocm-device-libs, or set DEVICE_LIB_PATH to the folder that has opencl.bc.',
      ],
    })
  );
}

const isaFile = (gpu: string) => `oclc_isa_version_${gpu.slice(3)}.bc`;

/** All that a library has for one GPU is its number, so an older GPU's can stand in. */
async function librariesFor({ target, cwd }: Compilation, folder: string) {
  if (existsSync(join(folder, isaFile(target)))) return { folder, notes: [] };
  const older = (await readdir(folder))
    .flatMap((file) => /^oclc_isa_version_(\w+)\.bc$/.exec(file)?.[1] ?? [])
    .map((number) => `gfx${number}`)
    .filter((gpu) => gpu.length === target.length && gpu < target)
    .sort()
    .at(-1);
  if (!older)
    fail('device', `The package rocm-device-libs here lacks ${target}.`, { hints: [NEWER] });
  const copy = join(cwd, 'libraries');
  await cp(folder, copy, { recursive: true, dereference: true });
  await copyFile(join(copy, isaFile(older)), join(copy, isaFile(target)));
  const note = `The built-in functions are those of ${older}, since rocm-device-libs here lacks ${target}.`;
  return { folder: copy, notes: [note] };
}

/** From the YAML at the end of the assembly. */
function readKernels(assembly: string): CompiledKernel[] {
  const list = /^amdhsa\.kernels:\s*\n((?: .*\n)*)/m.exec(assembly)?.[1] ?? '';
  const entries = list.replace(/^ {2}- /gm, '\0    ').split('\0');
  return entries.slice(1).map((entry) => {
    const field = (key: string) =>
      new RegExp(`^ {4}\\.${key}: +'?([^'\r\n]+)`, 'm').exec(entry)?.[1];
    const count = (key: string) => Number(field(key) ?? 0);
    const required = /\.reqd_workgroup_size:((?:\s+- \d+){3})/.exec(entry)?.[1];
    return {
      name: field('name')!,
      registers: count('vgpr_count'),
      scalarRegisters: count('sgpr_count'),
      // Scalar registers are spilled into lanes of vector registers, which are counted.
      spillBytes: 4 * count('vgpr_spill_count'),
      localBytes: count('group_segment_fixed_size'),
      privateBytes: count('private_segment_fixed_size'),
      lanes: count('wavefront_size'),
      maxGroupSize: count('max_flat_workgroup_size'),
      requiredWorkGroupSize: required?.match(/\d+/g)!.map(Number),
    };
  });
}

/** Without the descriptors, the tables and the comments that repeat them. */
const codeIn = (assembly: string) =>
  assembly
    .replace(/^\s*\.amdgpu_metadata[^]*/m, '')
    .replace(/^\s*\.section\s+"?\.debug_[^]*/m, '')
    .replace(/^(?:\s+\.(?!loc|file)\w.*|; [A-Z].*|; codeLen.*| +;.*|\.Lfunc_end\d+:)\r?\n/gm, '');

export async function compileForAmd(job: Compilation): Promise<Compiled> {
  const { target } = job;
  const rocm = process.env.ROCM_PATH ?? '/opt/rocm';
  const own = [join(rocm, 'llvm', 'bin', 'clang')].find(existsSync);
  const clang = await openClang(job, { CLWB_CLANG: own, ...process.env });
  const libraries = await librariesFor(job, findLibraries(rocm, clang));
  const { ok, stdout, stderr } = await clang.run([
    ...['-target', 'amdgcn-amd-amdhsa', `-mcpu=${target}`, '-gline-tables-only'],
    `--rocm-device-lib-path=${libraries.folder}`,
  ]);
  if (/invalid target ID|unknown target CPU/.test(stderr))
    fail('device', `${clang.name} does not know ${target}.`, { hints: [NEWER] });
  if (!ok) refuse(stderr, job);
  const called = Array.from(stdout.matchAll(/([\w.$]+)@(?:gotpc)?rel32@lo/g), ([, name]) => name!);
  const defined = new Set(stdout.match(/^[\w.$]+(?=:)|(?<=\.l?comm\s+)[\w.$]+/gm));
  const absent = called.filter((name) => !defined.has(name));
  return {
    compiler: clang.name,
    log: stderr,
    kernels: readKernels(stdout),
    listings: [{ title: 'Machine code', text: codeIn(stdout) }],
    binary: Buffer.from(stdout),
    extension: 's',
    notes: [...libraries.notes, ...notesOfUndefined(absent, job), ...optionsOf(job).notes],
  };
}
