import { findErrorName, getErrcodeName } from '../../shared/opencl/error-codes';
import { openReference } from './store';

/** An OpenCL code, which opens its entry in the reference. */
export function ErrorLink({ code, call }: { code: number; call?: string }) {
  const known = findErrorName(code);
  return (
    <button
      type="button"
      className="link"
      title="Look it up in the error reference"
      onClick={() => openReference({ search: known ? '' : String(code), code, call })}
    >
      {known ? `${known} (${code})` : getErrcodeName(code)}
    </button>
  );
}
