import wasm from '@wasm-fmt/clang-format/wasm';
import load, { format } from '@wasm-fmt/clang-format/web';
import { expose } from 'comlink';

const loaded = load(wasm);

async function formatSource(text: string, style: string): Promise<string> {
  await loaded;
  return format(text, 'kernel.cpp', style);
}
export type Formatter = typeof formatSource;

expose(formatSource);
