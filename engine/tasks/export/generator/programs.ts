import type { ExportedUnit, Macro } from '../../../../shared/export';
import type { Term } from './expression/term';
import { paragraphs, type Lines } from './lines';
import type { Program } from './program';

function piecesOf(program: Program, { line, template }: Macro): (string | Term)[] {
  const pieces = (template ?? '')
    .split(/\$\{([^}]*)\}/)
    .map((piece, i) => (i % 2 ? program.math.numeric(program.term(piece)) : piece));
  // Neither language prints an infinity as OpenCL C spells it.
  const printable = pieces.every(
    (piece) => typeof piece === 'string' || Number.isFinite(piece.first),
  );
  return template && printable ? pieces : [line];
}

/** The variable of one of the job's OpenCL programs. */
export const programName = (program: Program, name: string | undefined): string =>
  name === undefined ? 'program' : program.nameOnce(`program ${name}`, `${name}_program`);

/** Chooses the device, and builds each of the job's programs for it. */
export function writePrograms(program: Program): { create: Lines; release: Lines } {
  const { plan, names } = program;
  const { objects } = program.language;
  const blocks = plan.programs.map((exported) => {
    const name = programName(program, exported.name);
    const unitOf = (unit: ExportedUnit, prefix: string | undefined) => ({
      ...unit,
      macros: unit.macros.map((macro) => piecesOf(program, macro)),
      variables: ['defines', 'sources'].map((word) =>
        prefix ? names.claim(`${prefix}_${word}`) : word,
      ),
    });
    if ('binary' in exported)
      return [objects.load(name, exported.binary, exported.spirv, exported.options)];
    if ('unit' in exported)
      return objects.program(name, unitOf(exported.unit, exported.name), 'build');
    const units = exported.units.map((_, i) =>
      names.claim(`${exported.name ?? 'main'}_unit${i + 1}`),
    );
    return paragraphs(
      ...exported.units.map((unit, i) =>
        objects.program(units[i]!, unitOf(unit, units[i]), 'compile'),
      ),
      [
        objects.link(name, units, exported.options),
        ...units.flatMap((unit) => objects.release('Program', unit)),
      ],
    );
  });
  const [first] = plan.programs.flatMap((exported) =>
    'binary' in exported
      ? exported.binary
      : ('unit' in exported ? exported.unit : exported.units[0]!).sources,
  );
  return {
    create: [...objects.context(plan.device.name, first!), ...paragraphs(...blocks)],
    release: plan.programs.flatMap(({ name }) =>
      objects.release('Program', programName(program, name)),
    ),
  };
}
