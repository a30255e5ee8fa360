import { useEffect, useRef } from 'react';
import type { Assembly, Listing } from '../../shared/assembly/model';
import { unqualified } from '../../shared/kernel';
import { baseName } from '../../shared/paths';
import { useEditor } from '../editor/instance';
import { editor, languages } from '../editor/monaco';
import { token } from '../ui/colorScheme';
import { linkToSource } from './links';

const LANGUAGE = 'assembly';

/** Loose enough for PTX, LLVM's IR, SPIR-V and objdump alike. */
const GRAMMAR: languages.IMonarchLanguage = {
  tokenizer: {
    root: [
      [/\/\/.*|^\s*;.*|\s[;#] .*|^\s*[\da-f]+:(?=\t)/, 'comment'],
      [/\/\*\w+\*\//, 'comment'],
      [/"[^"]*"/, 'string'],
      [/^[$\w.]+:|<[^>\s]+>:?|@(?!!?%)[\w.$]+/, 'function'],
      [/%[\w.]+/, 'identifier'],
      [/\.[a-z]\w*|\b(?:i\d+|half|float|double|ptr|void)\b/, 'type'],
      [/[$-]?(?:0[xXfFdD][\da-fA-F]+|\d+(?:\.\d+)?)\b/, 'number'],
      [/[A-Za-z]\w*(?=[\s.;]|$)/, { cases: { '~.*_.*': 'identifier', '@default': 'keyword' } }],
      [/[\w$]+/, 'identifier'],
    ],
  },
};

export function registerListingLanguage(): void {
  languages.register({ id: LANGUAGE });
  languages.setMonarchTokensProvider(LANGUAGE, GRAMMAR);
}

/** Where each format starts a kernel's code. */
const startOf = (kernel: string) =>
  String.raw`\.entry ${kernel}\(|^define .*@${kernel}\(|<(_pocl_kernel_)?${kernel}(_workgroup)?>:|%${kernel} = OpFunction|^${kernel}:`;

/** A line of any file but the one with most code has that file's name before it. */
function marginFor(stretches: Listing['stretches']): editor.IEditorOptions {
  if (!stretches) return { lineNumbers: 'on', lineNumbersMinChars: 5 };
  const counts = new Map<string, number>();
  for (const { file } of stretches) counts.set(file, (counts.get(file) ?? 0) + 1);
  const [[main] = []] = [...counts].sort(([, a], [, b]) => b - a);
  const nameOf = (file: string) =>
    baseName(file)
      .replace(/[^\w.-]/g, '')
      .slice(0, 8);
  const labels = new Map(
    stretches.map(({ from, file, line }) => [
      from,
      file === main ? `${line}` : `${nameOf(file)}:${line}`,
    ]),
  );
  const lineNumbersMinChars = [...labels.values()].reduce(
    (most, { length }) => Math.max(most, length + 1),
    5,
  );
  return { lineNumbers: (at) => labels.get(at) ?? '', lineNumbersMinChars };
}

interface ListingProps {
  readonly listing: Listing;
  readonly kernel?: string;
  /** With these, it is linked to the editor. */
  readonly sources?: Assembly['sources'];
}

/** Read-only text with Find, scrolled to `kernel`. Its margin has the source's line numbers. */
export function ListingView({ listing: { text = '', stretches }, kernel, sources }: ListingProps) {
  const source = useEditor((state) => state.instance);
  const host = useRef<HTMLDivElement>(null);
  const instance = useRef<editor.IStandaloneCodeEditor>(null);
  useEffect(() => {
    const created = editor.create(host.current!, {
      language: LANGUAGE,
      ariaLabel: 'Assembly listing',
      readOnly: true,
      automaticLayout: true,
      fontFamily: token('--font-mono'),
      fontSize: 12,
      folding: false,
      guides: { indentation: false },
      minimap: { enabled: false },
      renderLineHighlight: 'none',
      overviewRulerLanes: 0,
      scrollBeyondLastLine: false,
      scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, useShadows: false },
    });
    instance.current = created;
    return () => created.dispose();
  }, []);
  useEffect(() => {
    const view = instance.current!;
    view.setValue(text);
    const start = { lineNumber: 1, column: 1 };
    const match =
      kernel &&
      view.getModel()!.findNextMatch(startOf(unqualified(kernel)), start, true, true, null, false);
    if (match) view.setScrollTop(view.getTopForLineNumber(match.range.startLineNumber));
  }, [text, kernel]);
  useEffect(() => {
    const view = instance.current!;
    view.updateOptions(marginFor(stretches));
    return stretches && sources && source && linkToSource(view, source, stretches, sources);
  }, [stretches, sources, source, kernel]);
  return <div className="assembly-listing" ref={host} />;
}
