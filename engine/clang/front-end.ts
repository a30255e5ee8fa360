import { createHash } from 'node:crypto';
import type { DeviceDescription } from '../../shared/device/model';
import type { AssembledProgram } from '../source/assemble';
import { Analysis, type Parsed } from './analysis';
import { readDiagnostics } from './diagnostics';
import { DumpReader } from './dump';
import { findClang } from './find';
import { flagsFor, type DriverMacros } from './flags';
import { ProgramText } from './program-text';
import { runClang } from './run';
import { SharedWork } from './shared-work';

const KEPT_PROGRAMS = 4;

export interface FrontEndRequest {
  readonly program: Pick<AssembledProgram, 'source' | 'map'>;
  readonly device: DeviceDescription;
  readonly macros?: DriverMacros;
  readonly signal?: AbortSignal;
  readonly background?: boolean;
}

const DUMP = ['-fsyntax-only', '-Xclang', '-ast-dump=json', '-ferror-limit=0'];

/**
 * Clang's reading of programs. A call fails with one problem if there is no Clang, or past a limit.
 * Tasks reach it through `engine/pipeline/analyse.ts`, which knows the driver's macros.
 */
export class FrontEnd {
  private clang: Promise<string> | undefined;
  private readonly trees = new SharedWork<Parsed>(KEPT_PROGRAMS);
  private readonly texts = new SharedWork<string>(KEPT_PROGRAMS);

  async analyse(request: FrontEndRequest): Promise<Analysis> {
    const { key, run } = await this.plan(request, DUMP);
    const parse = async (signal: AbortSignal) => {
      const text = new ProgramText(run.source);
      const reader = new DumpReader(
        (token) => text.of(token),
        (file) => !!text.bytesOf(file),
      );
      const log = await runClang({ ...run, signal, onOutput: (chunk) => reader.add(chunk) });
      return { declarations: reader.declarations, diagnostics: readDiagnostics(log), text };
    };
    return new Analysis(await this.trees.get(key, parse, request.signal), request.program.map);
  }

  /** The program after the preprocessor, with line markers and every `#define` that took effect. */
  async preprocess(request: FrontEndRequest): Promise<string> {
    const { key, run } = await this.plan(request, ['-E', '-dD', '-w']);
    const expand = async (signal: AbortSignal) => {
      let text = '';
      await runClang({ ...run, signal, onOutput: (chunk) => (text += chunk) });
      return text;
    };
    return this.texts.get(key, expand, request.signal);
  }

  dispose(): void {
    this.trees.stopAll();
    this.texts.stopAll();
  }

  /** Looks again after a failure, so that installing Clang takes no restart. */
  find(): Promise<string> {
    return (this.clang ??= findClang().catch((error: unknown) => {
      this.clang = undefined;
      throw error;
    }));
  }

  private async plan(request: FrontEndRequest, action: readonly string[]) {
    const { program, device, macros = {}, background } = request;
    const { source } = program;
    const flags = [...flagsFor(source, device, macros), ...action];
    const key = createHash('sha256').update(JSON.stringify([source.text, source.headers, flags]));
    return { key: key.digest('hex'), run: { clang: await this.find(), source, flags, background } };
  }
}
