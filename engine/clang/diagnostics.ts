import { readClangLine } from '../logs/clang';
import type { Diagnostic } from '../logs/diagnostic';

export interface ClangDiagnostic extends Diagnostic {
  /** Of a warning: the name after `-W`. */
  readonly flag?: string;
  readonly notes: readonly Diagnostic[];
}

export function readDiagnostics(stderr: string): ClangDiagnostic[] {
  const found: (ClangDiagnostic & { notes: Diagnostic[] })[] = [];
  for (const line of stderr.split(/\r?\n/)) {
    const diagnostic = readClangLine(line);
    if (diagnostic?.level === 'note') found.at(-1)?.notes.push(diagnostic);
    else if (diagnostic) {
      found.push({ ...diagnostic, flag: /-W([\w=+#-]+)\]$/.exec(line)?.[1], notes: [] });
    }
  }
  return found;
}
