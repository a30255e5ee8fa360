import { basename } from 'node:path';
import { looksLikeTrace, openTrace, saveTrace } from '../../engine';
import type { traceChannels } from '../../shared/ipc/trace';
import { TRACE_FORMATS } from '../../shared/trace/file';
import type { Handlers } from '../router';
import { chooseOpenPaths, chooseSavePath } from './dialogs';
import type { Services } from './services';

const OPEN_FILTERS = [
  { name: 'Chrome traces', extensions: ['json', 'trace', 'gz'] },
  { name: 'All files', extensions: ['*'] },
];

export function traceHandlers(services: Services): Handlers<typeof traceChannels> {
  const { engine, access } = services;
  return {
    'trace.sniff'({ path }) {
      access.check(path);
      return looksLikeTrace(path);
    },
    'trace.open'({ path }, context) {
      access.check(path);
      return openTrace(engine, path, context);
    },
    async 'trace.choose'() {
      const [path] = await chooseOpenPaths(services, { filters: OPEN_FILTERS });
      return path ?? null;
    },
    'trace.chooseTarget'({ name, format }) {
      const { title, extension } = TRACE_FORMATS[format];
      return chooseSavePath(services, {
        suggested: `${basename(name)}.trace.${extension}`,
        filters: [{ name: title, extensions: [extension] }],
      });
    },
    'trace.save'({ path, recording }, context) {
      access.check(path);
      return saveTrace(engine, path, recording, context);
    },
  };
}
