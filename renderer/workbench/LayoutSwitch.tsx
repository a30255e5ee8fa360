import { Bug, ChartNoAxesColumn, PencilLine, type LucideIcon } from 'lucide-react';
import type { LayoutName } from '../feature';
import { tooltipOf } from './commands';
import { chooseLayout, useLayout } from './layout';
import '../ui/segments.css';

export const LAYOUTS: readonly { name: LayoutName; title: string; icon: LucideIcon }[] = [
  { name: 'write', title: 'Writing', icon: PencilLine },
  { name: 'debug', title: 'Debugging', icon: Bug },
  { name: 'measure', title: 'Measuring', icon: ChartNoAxesColumn },
];

export function LayoutSwitch() {
  const current = useLayout((layout) => layout.current);
  return (
    <div className="segments layout-switch" role="radiogroup" aria-label="Layout">
      {LAYOUTS.map(({ name, title, icon: Icon }) => (
        <label key={name} data-tip={tooltipOf(`layout.${name}`)}>
          <input
            type="radio"
            name="layout"
            aria-label={title}
            checked={name === current}
            onChange={() => chooseLayout(name)}
          />
          <Icon size={14} aria-hidden />
          <span aria-hidden>{title}</span>
        </label>
      ))}
    </div>
  );
}
