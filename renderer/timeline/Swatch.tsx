import type { EventKind } from '../../shared/trace/events';
import { KINDS } from './kinds';

export function Swatch({ kind }: { kind: EventKind }) {
  return <span className="swatch" style={{ background: `var(${KINDS[kind].token})` }} />;
}
