import type { Language } from '../language';
import { commentText, indent, namesIn, paragraphs } from '../lines';
import { wordSet } from '../names';
import { OPTIONS_HELP } from '../settings';
import { commands } from './commands';
import { library } from './library';
import { objects } from './objects';
import { COMMENT, statements } from './statements';
import { svm } from './svm';
import { syntax } from './syntax';
import { types } from './types';

const KEYWORDS = wordSet(`
  False None True and as assert async await break class continue def del elif else except finally
  for from global if import in is lambda nonlocal not or pass raise return try while with yield`);

/** What `main` names by itself. */
const OWN = wordSet(`
  _ abs argparse awaited collections cl context defines device i main max min np os passed program queue range sys
  warnings`);

function escape(name: string): string {
  if (name.startsWith('__')) return `job${name}`;
  return KEYWORDS.has(name) || OWN.has(name) || Object.hasOwn(library, name) ? `${name}_` : name;
}

export const PYTHON: Language = {
  ...{ syntax, types, statements, commands, objects, svm, library, escape },
  comment: COMMENT,
  file({ name, job }, helpers, declarations, body) {
    const checks = Object.keys(job.expect ?? {}).length > 0;
    // The user's text starts below the second line, where it can't declare an encoding.
    const heading = [
      '#!/usr/bin/env python3',
      '#',
      `# A host program for ${commentText(name)}, exported from CL Workbench. The job is in main, at the end.`,
      '#',
      "#     python3 main.py [part of a device's or a platform's name] [options]",
      '#',
      ...OPTIONS_HELP.map((line) => `#     ${line}`),
      '#',
      `# It needs PyOpenCL, and exits with 1 if an OpenCL call fails${checks ? ' or a result is not as expected' : ''}.`,
    ];
    const modules = ['argparse', 'collections', 'os', 'sys', 'warnings'].filter((module) =>
      namesIn([...helpers.flat(), ...body], COMMENT).has(module),
    );
    const setUp = [
      '# Infinities and NaN are ordinary values here.',
      'np.seterr(all="ignore")',
      ...(checks ? ['passed = True'] : []),
    ];
    const main = [
      'def main():',
      ...indent([...paragraphs(setUp, body), `return ${checks ? '0 if passed else 1' : '0'}`]),
    ];
    const definitions = [...helpers, main, ['if __name__ == "__main__":', '    sys.exit(main())']];
    return [
      ...paragraphs(
        heading,
        modules.map((module) => `import ${module}`),
        ['import numpy as np', 'import pyopencl as cl'],
        ...declarations,
      ),
      ...definitions.flatMap((lines) => ['', '', ...lines]),
    ];
  },
};
