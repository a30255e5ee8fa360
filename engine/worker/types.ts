import { fail } from '../../shared/problem';
import { didYouMean } from '../../shared/text/suggest';
import { BUILTIN_TYPES, builtinType } from '../../shared/types/builtin';
import type { ClType } from '../../shared/types/model';

/** The layouts of the types that one program can name. */
export class ProgramTypes {
  find(name: string): ClType | undefined {
    return builtinType(name);
  }

  get(name: string): ClType {
    const help = () => didYouMean(name, BUILTIN_TYPES.keys());
    return this.find(name) ?? fail('input', `"${name}" is not a scalar or vector type.${help()}`);
  }
}
