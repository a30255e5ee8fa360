import { File, FileCode, FileCog, FileImage, FileSpreadsheet, type LucideIcon } from 'lucide-react';

const KINDS: readonly [RegExp, LucideIcon, string][] = [
  [/\.jsonc?$/i, FileCog, '--chart-2'],
  [/\.(o?cl|clc|clcpp)$/i, FileCode, '--chart-1'],
  [/\.(h|hpp|clh|inc|inl)$/i, FileCode, '--chart-4'],
  [/\.(npy|csv|tsv|bin|raw)$/i, FileSpreadsheet, '--chart-3'],
  [/\.png$/i, FileImage, '--chart-3'],
];

export function FileIcon({ path }: { path: string }) {
  const [, Icon = File, color = '--fg-muted'] = KINDS.find(([name]) => name.test(path)) ?? [];
  return <Icon size={14} style={{ color: `var(${color})` }} aria-hidden />;
}
