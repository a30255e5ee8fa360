import { basename } from 'node:path';
import { isError, type Problem } from '../../../shared/problem';
import { linesOf } from '../../source/source-map';
import { definitionOf } from './macros';
import { addOption, type Advice, type BuildContext } from './rule';

interface Language {
  /** A line that OpenCL C never has. */
  readonly line: RegExp;
  readonly name: string;
  readonly advise: (context: BuildContext) => Advice;
  /** It is near enough to OpenCL C for the compiler's other errors to be of use. */
  readonly near?: boolean;
}

/** One whose words mean nothing to the compiler. */
const STRING = /(?<!(?:include|extern)\s*)"(?:[^"\\]|\\.)*"/g;

const hint = (sentence: string) => () => ({ hints: [sentence] });
const SHADER = hint('An OpenCL driver compiles no shaders. Port it to a __kernel function.');
const COMPILED = hint('Open the OpenCL C file that it was compiled from.');
const FETCH = hint('Get the file itself, as with the Raw button or with git lfs pull.');

function cxx(context: BuildContext): Advice {
  const { device } = context;
  if (device.extensions.includes('cl_ext_cxx_for_opencl')) {
    const hints = [`${device.name} compiles C++ for OpenCL when it is asked to.`];
    return { hints, fixes: [addOption('-cl-std=CLC++', context)] };
  }
  return {
    hints: [
      `${device.name} does not list C++ for OpenCL (cl_ext_cxx_for_opencl). In OpenCL C, write a macro or a function for each type in place of a template, and a struct in place of a class.`,
    ],
  };
}

/** The first match counts. */
const LANGUAGES: readonly Language[] = [
  {
    name: 'a Metal shader',
    line: /<metal_\w+>|namespace metal\b|\[\[\s*(buffer\(|thread_position)/,
    advise: SHADER,
  },
  {
    name: 'a GLSL shader',
    line: /^\s*(#\s*version\s+\d{3}\b|layout\s*\(.*\)\s*(in|uniform|buffer)\b)|\bgl_\w+InvocationID\b/,
    advise: SHADER,
  },
  {
    name: 'an HLSL shader',
    line: /\[\s*numthreads\s*\(|\b(RW)?(StructuredBuffer|Texture[123]D)\s*<|^\s*cbuffer\s|:\s*register\s*\([btus]\d/,
    advise: SHADER,
  },
  { name: 'a WGSL shader', line: /@(compute|group|binding|workgroup_size)\b/, advise: SHADER },
  { name: "NVIDIA's PTX assembly", line: /^\s*\.(version\s+\d|target\s+sm_)/, advise: COMPILED },
  { name: 'SPIR-V assembly', line: /^\s*(; SPIR-V|OpCapability\b)/, advise: COMPILED },
  {
    name: 'LLVM IR',
    line: /^(; ModuleID|source_filename =|target (datalayout|triple) =)/,
    advise: COMPILED,
  },
  { name: 'a web page', line: /^\s*<(!doctype html|html)\b/i, advise: FETCH },
  { name: 'a pointer of Git LFS', line: /^version https:\/\/git-lfs/, advise: FETCH },
  { name: 'Common Lisp', line: /^\((defun|defmacro|defpackage|in-package)\s/, advise: () => ({}) },
  {
    name: 'CUDA or HIP',
    line: /\b__(global|device)__\b|<<<.*>>>|#\s*include\s*[<"](cuda\w*\.h|hip\/)/,
    advise: hint(
      'Write __kernel for __global__, drop __device__, and mark each pointer parameter of a kernel __global.',
    ),
    near: true,
  },
  {
    name: 'C++',
    line: /^\s*(template\s*<|namespace\s+\w*\s*(\{|$)|using\s+namespace\s|class\s+\w+\s*([{:]|$)|extern\s+"C"|constexpr\s)|\b(static|reinterpret)_cast\s*<|\bauto\s+\w+\s*=|\b(float|double|u?int)\d*\s*&\s*\w|\w::\w|#\s*include\s*<(vector|array|string|iostream|algorithm|memory|type_traits|cmath|cstd\w+)>/,
    advise: cxx,
    near: true,
  },
];

/**
 * Says so where the compiler stumbled on a line of another language. Such a line in a dead branch
 * has no error, and so says nothing. Gives that problem, and the others that are still of use.
 */
export function nameForeign(problems: readonly Problem[], context: BuildContext) {
  const errors = problems.filter(isError);
  const isMacro = (name: string) =>
    name in context.spec.defines ||
    context.spec.options.includes(name) ||
    !!definitionOf(name, context.files);
  const codeOf = ({ file, line = 0 }: Problem) => {
    const source = context.files.find(({ path }) => path === file);
    const text = (source && linesOf(source)[line - 1]) ?? '';
    const code = text.slice(0, 1000).replace(STRING, '""');
    // Code that is shared with CUDA makes macros of its words.
    return code.replace(/(?<!:)\/[/*].*/, '').replace(/\b__\w+__\b/g, (w) => (isMacro(w) ? '' : w));
  };
  const asked = /clc\+\+/i.test(context.spec.options);
  for (const { name, line, advise, near } of LANGUAGES) {
    const first = errors.find((error) => line.test(codeOf(error)));
    if (!first || (name === 'C++' && asked)) continue;
    const subject = `${basename(first.file!)} ${near ? 'has code in' : 'is'} ${name}`;
    const message = `${subject}, not OpenCL C: ${first.message}`;
    const others = problems.filter(
      ({ file, line }) => file !== first.file || (near && line !== first.line),
    );
    return { named: { ...first, message, ...advise(context) }, others };
  }
  return undefined;
}
