import type { Command } from '../../shared/trace/model';
import { tokenOf } from './colours';
import { useTimeline } from './store';

export function TokenSwatch({ token }: { token: string }) {
  return <span className="swatch" style={{ background: `var(${token})` }} />;
}

export function Swatch({ of }: { of: Pick<Command, 'type' | 'label'> }) {
  return <TokenSwatch token={useTimeline(({ colours }) => tokenOf(colours, of))} />;
}
