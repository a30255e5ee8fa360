import type { Language } from '../language';
import { commentText, indent, paragraphs, type Lines } from '../lines';
import { OPTIONS_HELP } from '../settings';
import { commands } from './commands';
import { library } from './library';
import { objects } from './objects';
import { escape } from './reserved';
import { statements } from './statements';
import { svm } from './svm';
import { syntax } from './syntax';
import { types } from './types';

/** The oldest OpenCL that has all that the helpers call. */
function versionFor(helpers: readonly Lines[]): Lines {
  const calls = (name: string) => helpers.flat().some((line) => line.includes(name));
  const version = calls('clCreateProgramWithIL') ? 210 : calls('clSVMAlloc') ? 200 : 120;
  return [
    `#define CL_TARGET_OPENCL_VERSION ${version}`,
    ...(version > 120 ? ['#define CL_USE_DEPRECATED_OPENCL_1_2_APIS'] : []),
  ];
}

const INCLUDES = [
  '#ifdef __APPLE__',
  '#include <OpenCL/opencl.h>',
  '#else',
  '#include <CL/cl.h>',
  '#endif',
  '',
  ...['math', 'stdint', 'stdio', 'stdlib', 'string', 'sys/stat', 'unistd'].map(
    (name) => `#include <${name}.h>`,
  ),
];

function main(body: Lines, checks: boolean): Lines {
  const variables = [
    ...(checks ? ['int passed = 1;'] : []),
    ...(body.some((line) => line.includes('check_status(error_code'))
      ? ['cl_int error_code;']
      : []),
  ];
  const ending = [
    'CHECK(clReleaseContext(context));',
    `return ${checks ? 'passed ? EXIT_SUCCESS : EXIT_FAILURE' : 'EXIT_SUCCESS'};`,
  ];
  return [
    'int main(int argc, char **argv) {',
    ...indent([...paragraphs(variables, body), ...ending]),
    '}',
  ];
}

export const C: Language = {
  ...{ syntax, types, statements, commands, objects, svm, library, escape },
  comment: /\/\/.*/,
  file({ name, job }, helpers, declarations, body) {
    const checks = Object.keys(job.expect ?? {}).length > 0;
    const heading = [
      `// A host program for ${commentText(name)}, exported from CL Workbench. The job is in main, at the end.`,
      '//',
      '//     cc main.c -lOpenCL -lm',
      "//     ./a.out [part of a device's or a platform's name] [options]",
      '//',
      ...OPTIONS_HELP.map((line) => `//     ${line}`),
      '//',
      `// It exits with 1 if an OpenCL call fails${checks ? ' or a result is not as expected' : ''}.`,
    ];
    return paragraphs(
      heading,
      [...versionFor(helpers), ...INCLUDES],
      ...declarations,
      ...helpers,
      main(body, checks),
    );
  },
};
