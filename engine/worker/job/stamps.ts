import { checkCLError, timesFrom, type Event, type EventTimes } from '../../../native-bridge';
import { TIME_COLUMNS } from '../../../shared/trace/columns';

const LENIENT = { lenient: true };

/** Turns a driver's timestamps into nanoseconds from a run's first, in their proper order. */
export class Stamps {
  /** Queued, submit, start and end, of the command that was read last. */
  readonly row = new Float64Array(4);
  /** Times count from the first: Oclgrind's own are beyond what a double holds exactly. */
  private origin: bigint | undefined;
  private readTimes: ReturnType<typeof timesFrom> | undefined;

  constructor(private readonly scale = 1) {}

  /** False if the driver has no times for the command. It then takes none, after the last one. */
  read(event: Event, byHost?: EventTimes): boolean {
    const { row, scale } = this;
    const lastEnd = row[3]!;
    const origin = (this.origin ??= firstOf(byHost ?? event.times(LENIENT)));
    if (origin === undefined) row.fill(NaN);
    else if (byHost) row.set(TIME_COLUMNS.map((column) => Number(byHost[column] - origin)));
    else (this.readTimes ??= timesFrom(origin, LENIENT))(event, row);

    if (!(row[3]! >= row[2]!)) {
      // A command that failed has no times either, and some drivers let clFinish pass over that.
      checkCLError(Math.min(0, event.status), 'clWaitForEvents');
      row.fill(lastEnd);
      return false;
    }
    if (!(row[1]! <= row[2]!)) row[1] = row[2]!;
    if (!(row[0]! <= row[1]!)) row[0] = row[1]!;
    if (scale !== 1) for (let i = 0; i < 4; i++) row[i] = Math.round(row[i]! * scale);
    return true;
  }
}

function firstOf({ queued, submit, start, end }: EventTimes): bigint | undefined {
  if (!start || end < start) return undefined;
  return [submit, queued].reduce((first, time) => (time && time < first ? time : first), start);
}
