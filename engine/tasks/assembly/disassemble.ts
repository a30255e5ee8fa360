import { execFile } from 'node:child_process';
import { mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import type { Listing } from '../../../shared/assembly/model';
import { LIMITS } from '../../../shared/limits';
import type { Code, CodeFormat } from './containers';

interface Disassembler {
  /** Tried in turn. Each is given the file's name last. */
  readonly commands: readonly string[][];
  readonly package: string;
}

const OBJDUMP = ['--disassemble', '--demangle', '--no-show-raw-insn'];

const DISASSEMBLERS: Record<Exclude<CodeFormat, 'text'>, Disassembler> = {
  bitcode: {
    // LLVM 14 reads what 15 wrote, if told to expect its pointers.
    commands: [
      ['llvm-dis', '-o', '-'],
      ['llvm-dis', '-opaque-pointers', '-o', '-'],
    ],
    package: 'llvm',
  },
  spirv: { commands: [['spirv-dis', '--no-color']], package: 'spirv-tools' },
  elf: {
    commands: [
      ['objdump', ...OBJDUMP, '--dwarf=decodedline', '--wide'],
      ['llvm-objdump', ...OBJDUMP],
    ],
    package: 'binutils',
  },
};

/** GNU's objdump knows no GPU. */
const AMD_GPU: Disassembler = { commands: [['llvm-objdump', ...OBJDUMP]], package: 'llvm' };
const ELF_MACHINE = { at: 18, amdGpu: 224 };

function disassemblerFor(format: keyof typeof DISASSEMBLERS, bytes: Buffer): Disassembler {
  const elf = format === 'elf' && bytes.length >= ELF_MACHINE.at + 2;
  return elf && bytes.readUInt16LE(ELF_MACHINE.at) === ELF_MACHINE.amdGpu
    ? AMD_GPU
    : DISASSEMBLERS[format];
}

const BOUNDS = { timeout: 60_000, maxBuffer: LIMITS.listingBytes };

/** `llvm-dis-17`, `llvm-dis-15`, `llvm-dis`: a newer LLVM reads an older one's code. */
async function versionsOf(program: string): Promise<string[]> {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const names = await Promise.all(folders.map((folder) => readdir(folder).catch(() => [])));
  const versioned = names.flat().filter((name) => name.replace(/-\d+$/, '-') === `${program}-`);
  const newestFirst = (a: string, b: string) => b.localeCompare(a, 'en', { numeric: true });
  return [...new Set(versioned.sort(newestFirst)), program];
}

async function tryEach(tool: Disassembler, cwd: string, signal?: AbortSignal) {
  const program = tool.commands[0]![0];
  let missing = `Install ${program} to read it. On Linux it is in the package ${tool.package}.`;
  for (const [name, ...args] of tool.commands) {
    for (const command of await versionsOf(name!)) {
      try {
        const options = { ...BOUNDS, cwd, signal };
        return { text: (await promisify(execFile)(command, [...args, 'program'], options)).stdout };
      } catch (error) {
        const { code, stderr, message } = error as NodeJS.ErrnoException & { stderr?: string };
        const reason = (stderr || message).split('\n')[0];
        if (code !== 'ENOENT')
          missing = `${command} can't read it, perhaps because it is too old. ${reason}`;
      }
    }
  }
  return { missing };
}

/** Turns code into text with the tools that this machine has. */
export async function disassemble(code: Code, signal?: AbortSignal): Promise<Listing> {
  const { title, kernel, format, bytes } = code;
  if (format === 'text') return { title, text: bytes.toString().replace(/\0+$/, '') };
  const folder = await mkdtemp(join(tmpdir(), 'clwb-code-'));
  try {
    await writeFile(join(folder, 'program'), bytes);
    return { title, kernel, ...(await tryEach(disassemblerFor(format, bytes), folder, signal)) };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
