import Papa from 'papaparse';
import { passOf, waitsOf } from '../../../../shared/trace/columns';
import type { Recording } from '../../../../shared/trace/file';
import type { Command, Trace } from '../../../../shared/trace/model';

const HEADER =
  'index,side,queue,type,label,bytes,global,local,clock,queued_ns,submit_ns,start_ns,end_ns,duration_ns,after,pass\n';

/** Papa's own pattern misses a formula that goes on to a second line. */
const FORMULA = /^[=+\-@\t\r]/;

const cellsOf = ({ queue, type, label, bytes, global, local }: Command): string =>
  Papa.unparse([[queue, type, label, bytes, global?.join('x'), local?.join('x')]], {
    escapeFormulae: FORMULA,
  });

function* rowsOf(trace: Trace, side: 'device' | 'host'): Generator<string> {
  const { command, queued, submit, start, end } = trace;
  const cells = trace.commands.map(cellsOf);
  const clock = side === 'host' ? side : trace.clock;
  for (let i = 0; i < command.length; i++) {
    const times = trace.commands[command[i]!]!.untimed
      ? ',,,,'
      : `${queued[i]},${submit[i]},${start[i]},${end[i]},${end[i]! - start[i]!}`;
    const after = trace.waits ? waitsOf(trace, i).join(' ') : '';
    yield `${i},${side},${cells[command[i]!]},${clock},${times},${after},${passOf(trace, i).join(' ')}\n`;
  }
}

/** A row a command, then a row for each of the host's spans. An untimed one has empty times. */
export function* csvText({ trace }: Recording): Generator<string> {
  yield HEADER;
  yield* rowsOf(trace, 'device');
  if (trace.host) yield* rowsOf(trace.host, 'host');
}
