import {
  piecesOf,
  type OpenProgress,
  type Recording,
  type TraceOrigin,
} from '../../../../shared/trace/file';
import { readTraceFile } from '../files/read';
import { writeTraceFile } from '../files/write';

const EVENTS_A_PIECE = 2 ** 15;
const SHARE_A_REPORT = 0.02;

/** The trace leaves in pieces, as progress. */
export async function readTrace(
  { path }: { path: string },
  report: (progress: OpenProgress) => void,
): Promise<TraceOrigin> {
  let reported = 0;
  const { trace, ...origin } = await readTraceFile(path, (share) => {
    if (share - reported >= SHARE_A_REPORT) report({ share: (reported = share) });
  });
  for (const events of piecesOf(trace, EVENTS_A_PIECE)) report({ share: 1, events });
  return origin;
}

export const writeTrace = (request: {
  path: string;
  recording: Recording;
  partialName: string;
}): number => writeTraceFile(request.path, request.recording, request.partialName);
