import type { ClangDiagnostic } from '../../clang/diagnostics';
import type { Node } from '../../clang/tree';
import type { Finding } from '../finding';

/** Why Clang refuses some code. Its first cure is tried on a copy, to learn which errors go with it. */
export interface Cause extends Finding {
  /** The errors that are known to be its own. */
  readonly errors: readonly ClangDiagnostic[];
  /** A function in which the cure may uncover the next error of the same kind. */
  readonly uncovers?: Node;
}
