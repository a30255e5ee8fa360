import { Select } from '../ui/Field';
import { useBenchChoices } from './store';

/** The kernel that the user chose if it is among `names`, else the last: the total of several. */
export function useKernel(names: readonly string[]): string {
  const chosen = useBenchChoices((choices) => choices.kernel);
  return names.find((name) => name === chosen) ?? (names.length > 2 ? names.at(-1)! : names[0]!);
}

export function KernelChoice({ names }: { names: readonly string[] }) {
  const kernel = useKernel(names);
  if (names.length < 2) return <code className="ellipsis">{kernel}</code>;
  return (
    <Select
      aria-label="Kernel shown"
      value={kernel}
      options={names}
      onChoose={(kernel) => useBenchChoices.setState({ kernel })}
    />
  );
}
