import type { LoadedJob } from '../../../pipeline';
import { filesRead, unitsOf, type AssembledProgram } from '../../../source/assemble';
import { hashOf } from '../folder';

/** One for each call of the compiler. None for a binary, whose sources only declare. */
export const compiledUnits = (loaded: LoadedJob): AssembledProgram[] =>
  loaded.job.binary ? [] : unitsOf({ ...loaded, programs: undefined });

export const textsOf = (units: readonly AssembledProgram[]): string[] =>
  units.flatMap(filesRead).map(({ text }) => text);

/** Neither changes when the folder moves. */
export const hashesOf = (units: readonly AssembledProgram[]) => ({
  programHash: hashOf(JSON.stringify(units.map(({ source }) => source))),
  filesHash: hashOf(JSON.stringify(textsOf(units))),
});
