import { OPENCL_LANGUAGE } from '../editor/languages';
import { modelOf, rangeBetween } from '../editor/models';
import { languages, type editor } from '../editor/monaco';
import { useJob } from '../job/store';
import { completeAt, type Suggestion } from './assist/complete';
import { describeAt } from './assist/describe';

const { CompletionItemKind, CompletionItemInsertTextRule } = languages;

const ICONS: Record<Suggestion['kind'], languages.CompletionItemKind> = {
  key: CompletionItemKind.Property,
  name: CompletionItemKind.Reference,
  variable: CompletionItemKind.Variable,
  function: CompletionItemKind.Function,
  value: CompletionItemKind.Value,
};

const SUGGEST_AGAIN = { id: 'editor.action.triggerSuggest', title: 'Suggest' };

function kernelsOf(model: editor.ITextModel) {
  const { jobPath, kernels } = useJob.getState();
  return modelOf(jobPath) === model ? kernels : [];
}

export const completion: languages.CompletionItemProvider = {
  triggerCharacters: ['"'],
  provideCompletionItems(model, position) {
    const text = model.getValue();
    const { start, end, suggestions } = completeAt(
      text,
      model.getOffsetAt(position),
      kernelsOf(model),
    );
    const quote = text[start] === '"' && end > start ? '"' : '';
    return {
      suggestions: suggestions.map(({ label, kind, insert, detail, documentation }, i) => ({
        label: { label, description: detail ?? documentation },
        kind: ICONS[kind],
        documentation,
        insertText: insert,
        insertTextRules: CompletionItemInsertTextRule.InsertAsSnippet,
        filterText: quote + label,
        sortText: String(i).padStart(4, '0'),
        range: rangeBetween(model, start, end),
        command: insert.endsWith('"$1"') ? SUGGEST_AGAIN : undefined,
      })),
    };
  },
};

/** Markdown that shows the text as it is. */
const plain = (text: string) => text.replace(/[^\w\s]|_/g, (c) => (c < '\x7f' ? `\\${c}` : c));

export const hover: languages.HoverProvider = {
  provideHover(model, position) {
    const found = describeAt(model.getValue(), model.getOffsetAt(position), kernelsOf(model));
    if (!found) return undefined;
    const { code, text } = found;
    // On one line and without a backtick, the user's text cannot end the block.
    const block = code && ['```' + OPENCL_LANGUAGE, code.replace(/[\s`]+/g, ' '), '```'].join('\n');
    const parts = [block, text && plain(text)];
    return {
      range: rangeBetween(model, found.start, found.end),
      contents: parts.flatMap((value) => (value ? { value } : [])),
    };
  },
};
