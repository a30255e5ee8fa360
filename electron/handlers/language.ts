import { dirname, join } from 'node:path';
import writeFile from 'write-file-atomic';
import { assemblyOf, programFiles } from '../../engine';
import { Documents, fileErrorReason } from '../../engine/source/documents';
import type { languageChannels } from '../../shared/ipc/language';
import { fail } from '../../shared/problem';
import { chooseSavePath } from '../dialogs';
import type { Handlers } from '../router';
import { guardTask } from './guard';
import type { Services } from './services';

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
      for (const path of [request.file, ...Object.keys(request.texts ?? {})]) access.check(path);
      const program = programFiles(request);
      // The page can write an #include of any file, so it gets only those that it could open.
      for (const { path } of program.files) access.grantSource(path);
      return { ...program, files: program.files.filter(({ path }) => access.allows(path)) };
    },
    'language.style'({ path }) {
      access.check(path);
      return nearestStyle(dirname(path));
    },
    'assembly.build': guardTask(services, assemblyOf),
    async 'assembly.save'({ suggested, binary }) {
      const filters = [{ name: 'All files', extensions: ['*'] }];
      const path = await chooseSavePath(services, { suggested, filters });
      if (!path) return null;
      await writeFile(path, Buffer.from(binary)).catch((error) =>
        fail('input', `Can't write ${path}: ${fileErrorReason(error)}.`),
      );
      return path;
    },
  };
}
