import type { Language } from '../language';
import { commentText, indent, paragraphs, type Lines } from '../lines';
import { commands } from './commands';
import { library } from './library';
import { objects } from './objects';
import { escape } from './reserved';
import { statements } from './statements';
import { syntax } from './syntax';
import { types } from './types';

const INCLUDES = [
  '#define CL_TARGET_OPENCL_VERSION 120',
  '#ifdef __APPLE__',
  '#include <OpenCL/opencl.h>',
  '#else',
  '#include <CL/cl.h>',
  '#endif',
  '',
  ...['math', 'stdint', 'stdio', 'stdlib', 'string', 'unistd'].map(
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
    'CHECK(clReleaseProgram(program));',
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
  ...{ syntax, types, statements, commands, objects, library, escape },
  comment: /\/\/.*/,
  file({ name, job }, helpers, declarations, body) {
    const checks = Object.keys(job.expect ?? {}).length > 0;
    const heading = [
      `// A host program for ${commentText(name)}, exported from CL Workbench. The job is in main, at the end.`,
      '//',
      '//     cc main.c -lOpenCL -lm',
      "//     ./a.out [part of a device's or a platform's name]",
      '//',
      `// It exits with 1 if an OpenCL call fails${checks ? ' or a result is not as expected' : ''}.`,
    ];
    return paragraphs(heading, INCLUDES, ...declarations, ...helpers, main(body, checks));
  },
};
