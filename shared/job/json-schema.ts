import * as z from 'zod';
import { jobSchema } from './schema';

/** The text of schema/job.schema.json. Draft 7 is the newest that editors know in full. */
export function printJsonSchema(): string {
  const schema = {
    title: 'CL Workbench job',
    // VS Code's and Monaco's keywords for JSON with comments.
    allowComments: true,
    allowTrailingCommas: true,
    ...z.toJSONSchema(jobSchema, { target: 'draft-7', io: 'input' }),
  };
  return `${JSON.stringify(schema, null, 2)}\n`;
}
