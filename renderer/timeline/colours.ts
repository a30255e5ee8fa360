import { isLaunch } from '../../shared/opencl/command-types';
import { kindOf } from '../../shared/trace/events';
import type { Command, Trace } from '../../shared/trace/model';
import { remembered } from './background';
import { KINDS } from './kinds';

/** `--kernel-1` and on, in timeline.css. */
export const KERNEL_TOKENS = Array.from({ length: 8 }, (_, i) => `--kernel-${i + 1}`);

/** The design token of each kernel, by its name. */
export type KernelColours = ReadonlyMap<string, string>;

function ownToken(name: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < name.length; i++) hash = Math.imul(hash ^ name.charCodeAt(i), 0x1000193);
  return (hash >>> 16) % KERNEL_TOKENS.length;
}

export const kernelsIn = ({ commands }: Trace): string[] =>
  [...new Set(commands.filter(isLaunch).map(({ label }) => label))].sort();

/**
 * A kernel's name picks its colour, so it is the same in every run. Where two pick the same, the
 * later in the alphabet, or the one of the later trace, takes the next that is free.
 */
export function coloursOf(traces: readonly Trace[]): KernelColours {
  const colours = new Map<string, string>();
  const free = new Set(KERNEL_TOKENS);
  function give(name: string, token: string) {
    colours.set(name, token);
    free.delete(token);
  }
  for (const trace of traces) {
    const left = () => kernelsIn(trace).filter((name) => !colours.has(name));
    for (const name of left())
      if (free.has(KERNEL_TOKENS[ownToken(name)]!)) give(name, KERNEL_TOKENS[ownToken(name)]!);
    for (const name of left()) {
      const own = ownToken(name);
      const inTurn = [...KERNEL_TOKENS.slice(own), ...KERNEL_TOKENS];
      give(name, inTurn.find((token) => free.has(token)) ?? inTurn[0]!);
    }
  }
  return colours;
}

export const tokenOf = (colours: KernelColours, command: Pick<Command, 'type' | 'label'>): string =>
  (isLaunch(command) && colours.get(command.label)) || KINDS[kindOf(command)].token;

/** The colours that a trace has, and for each of its commands the place of its own among them. */
export const shadesOf = remembered(({ commands }: Trace, colours: KernelColours) => {
  const all = commands.map((command) => tokenOf(colours, command));
  const tokens = [...new Set(all)];
  return { tokens, of: Uint8Array.from(all, (token) => tokens.indexOf(token)) };
});

export type Shades = ReturnType<typeof shadesOf>;
