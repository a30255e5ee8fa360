import { join } from 'node:path';
import { ROOT } from './paths.mjs';
import { makeIfStale } from './stamps.mjs';

const ENTRY = join(ROOT, 'native-bridge/index.ts');

/** Writes the library's .d.ts files. Says whether it had to. */
export const buildDeclarations = () =>
  makeIfStale('dist/types', async () => {
    const { default: ts } = await import('typescript');
    const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
    const program = ts.createProgram([ENTRY], {
      ...ts.convertCompilerOptionsFromJson(config.compilerOptions, ROOT).options,
      noEmit: false,
      incremental: false,
      declaration: true,
      emitDeclarationOnly: true,
      listEmittedFiles: true,
      rootDir: ROOT,
      outDir: join(ROOT, 'dist/types'),
    });
    const { diagnostics, emittedFiles = [] } = program.emit();
    if (diagnostics.length) {
      throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
    }
    return [ENTRY, ...program.getSourceFiles().map((file) => file.fileName), ...emittedFiles];
  });
