import { ErrorCode, parseErrorCode } from '../../shared/opencl/error-codes';
import { explainError } from '../../shared/opencl/explain';
import { fail } from '../../shared/problem';
import { didYouMean } from '../../shared/text/suggest';
import { Option } from 'commander';
import type { CliCommand } from '../command';
import { paint, sections } from '../terminal';

const list = (title: string, items: readonly string[]) =>
  items.length > 0 && [paint('bold', title), ...items.map((item) => `  - ${item}`)].join('\n');

export const explain: CliCommand<{ call?: string }> = {
  usage: 'explain <code>',
  summary: 'decode an OpenCL error: -54, 0xFFFFFFCA or CL_INVALID_WORK_GROUP_SIZE',
  options: [
    new Option('--call <function>', 'give the causes for one function, such as clSetKernelArg'),
  ],

  async run([text = ''], { call }) {
    const code =
      parseErrorCode(text) ??
      fail(
        'input',
        `"${text}" is neither a number nor the name of an OpenCL error.${didYouMean(text, Object.keys(ErrorCode))}`,
      );
    const explanation = explainError(code, call);
    const { name, meaning, causes, advice } = explanation;
    return {
      report: { status: 'ok', problems: [] },
      json: explanation,
      text: sections(
        `${paint('bold', name)} (${code})\n${meaning}`,
        list('Usual causes', causes),
        list('What to try', advice),
      ),
    };
  },
};
