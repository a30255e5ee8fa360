import type { Declared } from '../../shared/language/model';
import { loadDocument, reveal } from '../documents/store';
import { SOURCE_LANGUAGES } from '../editor/languages';
import { modelOf, rangeBetween, rangeOf } from '../editor/models';
import { editor, languages, Range } from '../editor/monaco';
import { attempt } from '../workbench/notices';
import { MONACO_KINDS } from './kinds';
import { pathOf, queryAt, service, sourceOf } from './service';

function symbolOf(model: editor.ITextModel, declared: Declared): languages.DocumentSymbol {
  const { name, kind, offset, span, fields } = declared;
  return {
    name,
    detail: kind,
    kind: languages.SymbolKind[MONACO_KINDS[kind]],
    tags: [],
    range: rangeBetween(model, ...span),
    selectionRange: rangeBetween(model, offset, offset + name.length),
    children: fields?.map((field) => symbolOf(model, field)),
  };
}

/** Go to Symbol and Go to Definition. */
export function registerNavigation(): void {
  languages.registerDocumentSymbolProvider(SOURCE_LANGUAGES, {
    async provideDocumentSymbols(model) {
      const outline = await service().outline(sourceOf(model));
      return model.isDisposed() ? [] : outline.map((declared) => symbolOf(model, declared));
    },
  });

  languages.registerDefinitionProvider(SOURCE_LANGUAGES, {
    async provideDefinition(model, position) {
      const place = await service().definition(await queryAt(model, position));
      if (!place?.file) return undefined;
      // Monaco shows a preview from the target's model.
      await attempt(() => loadDocument(place.file!));
      const target = modelOf(place.file);
      return target && { uri: target.uri, range: rangeOf(target, place) };
    },
  });

  editor.registerEditorOpener({
    async openCodeEditor(_, uri, at) {
      const file = pathOf(uri);
      const model = modelOf(file);
      if (!model || !at) return false;
      const start = Range.isIRange(at) ? Range.getStartPosition(at) : at;
      const before = model.getLineContent(start.lineNumber).slice(0, start.column - 1);
      await reveal({ file, line: start.lineNumber, column: [...before].length + 1 });
      return true;
    },
  });
}
