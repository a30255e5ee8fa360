import { type CommandKind, commandKind } from '../../shared/opencl/command-types';

/** How each kind of command is named and coloured. */
export const KINDS: Readonly<Record<CommandKind, { title: string; token: string }>> = {
  kernel: { title: 'Kernel', token: '--chart-1' },
  write: { title: 'Write', token: '--chart-2' },
  read: { title: 'Read', token: '--chart-3' },
  copy: { title: 'Copy', token: '--chart-4' },
  fill: { title: 'Fill', token: '--chart-5' },
  map: { title: 'Map', token: '--chart-6' },
  sync: { title: 'Sync', token: '--chart-7' },
  other: { title: 'Other', token: '--chart-8' },
};

export const swatchStyle = (kind: CommandKind) => ({ background: `var(${KINDS[kind].token})` });

export const kindsIn = (commands: readonly { type: string }[]): CommandKind[] => {
  const present = new Set(commands.map(({ type }) => commandKind(type)));
  return (Object.keys(KINDS) as CommandKind[]).filter((kind) => present.has(kind));
};
