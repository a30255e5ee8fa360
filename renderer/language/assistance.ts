import type { Description, Query } from '../../shared/language/model';
import { OPENCL_LANGUAGE, SOURCE_LANGUAGES } from '../editor/languages';
import { languages, Range, type IMarkdownString } from '../editor/monaco';
import { askAt } from './ask';
import { MONACO_KINDS } from './kinds';
import { queryAt, service } from './service';

/** Indented, so that nothing in a user's macro can end the block. */
const codeBlock = (code: string) =>
  `\`\`\`${OPENCL_LANGUAGE}\n${code.replace(/^(?=\s*```)/gm, '    ')}\n\`\`\``;

const markdown = (paragraphs: readonly string[]): IMarkdownString => ({
  value: paragraphs.join('\n\n'),
});

const described = ({ signatures, notes }: Description) =>
  markdown([codeBlock(signatures.join('\n')), ...notes]);

let lastQuery: Query | undefined;

const completion: languages.CompletionItemProvider = {
  triggerCharacters: ['.', '#', '>'],
  async provideCompletionItems(model, position, { triggerCharacter }) {
    const line = model.getLineContent(position.lineNumber).slice(0, position.column - 1);
    if (triggerCharacter === '>' && !line.endsWith('->')) return undefined;
    const { word, startColumn } = model.getWordUntilPosition(position);
    // In a host's string, a word may follow `\n`.
    const typed = line[startColumn - 2] === '\\' ? word.slice(1) : word;
    const range = Range.fromPositions(position.delta(0, -typed.length), position);
    const found = await service().complete((lastQuery = await queryAt(model, position)), typed);
    const suggestions = found.map(({ name, kind, detail, snippet, lacking, rank }) => ({
      label: { label: name, description: detail },
      kind: languages.CompletionItemKind[MONACO_KINDS[kind]],
      range,
      sortText: String(rank).padStart(4, '0') + name,
      insertText: snippet ?? name,
      insertTextRules: snippet ? languages.CompletionItemInsertTextRule.InsertAsSnippet : undefined,
      tags: lacking ? [languages.CompletionItemTag.Deprecated] : undefined,
    }));
    // These have variants that are offered only once most of the name is there.
    return { suggestions, incomplete: /^(?:conv|vst)/.test(typed) };
  },
  async resolveCompletionItem(item) {
    if (item.kind === languages.CompletionItemKind.Snippet) {
      const plain = item.insertText.replace(/\$\{\d:([^}]*)\}/g, '$1').replace(/\$\d/g, '…');
      return { ...item, documentation: markdown([codeBlock(plain)]) };
    }
    const about = lastQuery && (await service().describe(lastQuery, item.insertText));
    return { ...item, documentation: about && described(about) };
  },
};

const hover: languages.HoverProvider = {
  async provideHover(model, position) {
    const about = await service().describe(await queryAt(model, position));
    return about && { contents: [described(about)] };
  },
};

/** Apart from the quick parser's, which is shown without waiting for Clang. */
const compilersHover: languages.HoverProvider = {
  async provideHover(model, position, token) {
    if (!model.getWordAtPosition(position)) return undefined;
    const { hover } = await askAt(model, position, token, { question: 'hover' });
    const { types = [], expansion } = hover ?? {};
    if (expansion === '') return { contents: [markdown(['Expands to nothing.'])] };
    const [title, code] = expansion ? ['Expands to', expansion] : ['Type', types.join('\n')];
    return code ? { contents: [markdown([title, codeBlock(code)])] } : undefined;
  },
};

const signatureHelp: languages.SignatureHelpProvider = {
  signatureHelpTriggerCharacters: ['(', ','],
  signatureHelpRetriggerCharacters: [')'],
  async provideSignatureHelp(model, position) {
    const found = await service().callAt(await queryAt(model, position));
    if (!found) return undefined;
    const { parameters, argument, notes } = found;
    const signatures = found.signatures.map((label, i) => ({
      label,
      documentation: markdown(notes),
      parameters: parameters[i]!.map(([start, end]) => ({
        label: [start, end] as [number, number],
      })),
    }));
    const fitting = parameters.findIndex(({ length }) => length > argument);
    const value = { signatures, activeSignature: Math.max(0, fitting), activeParameter: argument };
    return { value, dispose() {} };
  },
};

/** Completion, hover and signature help. */
export function registerAssistance(): void {
  languages.registerCompletionItemProvider(SOURCE_LANGUAGES, completion);
  // The last to be registered is shown first.
  languages.registerHoverProvider(SOURCE_LANGUAGES, compilersHover);
  languages.registerHoverProvider(SOURCE_LANGUAGES, hover);
  languages.registerSignatureHelpProvider(SOURCE_LANGUAGES, signatureHelp);
}
