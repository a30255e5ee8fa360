import { dirname, join } from 'node:path';
import { programFiles } from '../../engine';
import { writeWhole } from '../../engine/data/files';
import { Documents } from '../../engine/source/documents';
import type { languageChannels } from '../../shared/ipc/language';
import type { Handlers } from '../router';
import { chooseSavePath } from './dialogs';
import type { Services } from './services';
import { checkJobAccess } from './tasks';

function nearestStyle(folder: string, files = new Documents()): string | null {
  const paths = ['.clang-format', '_clang-format'].map((name) => join(folder, name));
  const path = paths.find((candidate) => files.has(candidate));
  if (path) return files.read(path);
  return dirname(folder) === folder ? null : nearestStyle(dirname(folder));
}

export function languageHandlers(services: Services): Handlers<typeof languageChannels> {
  const { access } = services;
  return {
    'language.program'(request) {
      checkJobAccess(access, request);
      const program = programFiles(request);
      // The page can write an #include of any file, so it gets only those that it could open.
      for (const { path } of program.files) access.grantSource(path);
      return { ...program, files: program.files.filter(({ path }) => access.allows(path)) };
    },
    'language.style'({ path }) {
      access.check(path);
      return nearestStyle(dirname(path));
    },
    async 'assembly.save'({ suggested, binary }) {
      const filters = [{ name: 'All files', extensions: ['*'] }];
      const path = await chooseSavePath(services, { suggested, filters });
      if (path) writeWhole(path, binary);
      return path;
    },
  };
}
