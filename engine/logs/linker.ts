import { BUILTINS } from '../../shared/language/builtins';
import type { LineReader } from './diagnostic';

/** How each driver says that a function is called but never defined. */
const UNRESOLVED = [
  /^(Cannot find symbol (\w+)) in kernel library/, // PoCL
  /^ptxas fatal\s*: (Unresolved extern function '(\w+)')/, // NVIDIA
  /: (Unresolved external reference to "(\w+)")/, // rusticl
  /^JIT session error: (Symbols not found: \[ (\w+)[^\]]*\])/, // Intel
  /(Undefined external function: (llvm\.[\w.]+|\w+))/, // Oclgrind
  /error: (undefined (?:hidden )?symbol: (\w+))/, // LLVM's linker
];

const ASSEMBLER = /^ptxas (error|fatal|warning)\s*: (?!Ptx assembly aborted)(.*)/;

/** An overloaded function's name is mangled: `_Z6absenti`. */
function demangled(symbol: string): string {
  const [, length, rest] = /^_Z(\d+)(\w+)/.exec(symbol) ?? [];
  return rest?.slice(0, Number(length)) ?? symbol;
}

function hintFor(symbol: string): string {
  if (symbol.startsWith('llvm.'))
    return `The compiler made ${symbol} from your code, and this driver has no code for it. Try another device, or check with --native.`;
  return BUILTINS.has(symbol)
    ? `${symbol} is a built-in, but this driver has no code for it with these types of argument. Try other types, or another device.`
    : `${symbol} is used but has no definition. Define it, or add its file to the job's sources. If it is marked inline, make it static inline.`;
}

/** What goes wrong after the compiler has no line, only the name of a function. */
export const readLinkerLine: LineReader = (text) => {
  const [, message, name] = UNRESOLVED.map((form) => form.exec(text)).find(Boolean) ?? [];
  if (message && name) {
    const symbol = demangled(name);
    return {
      level: 'error',
      message: message.replace(name, symbol),
      symbol,
      hint: hintFor(symbol),
    };
  }
  const [, level, words] = ASSEMBLER.exec(text) ?? [];
  if (!words) return undefined;
  const symbol = /function '(\w+)'/.exec(words)?.[1];
  return { level: level === 'warning' ? 'warning' : 'error', message: words, symbol };
};
