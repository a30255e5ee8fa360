import type { Declared } from '../../shared/language/model';
import type { Place } from '../../shared/problem';
import { reveal } from '../documents/store';
import { SOURCE_LANGUAGES } from '../editor/languages';
import { modelOf, pathOf, rangeBetween } from '../editor/models';
import { editor, languages, Range } from '../editor/monaco';
import { attempt, notify } from '../workbench/notices';
import { askAt, locationsOf, whyUnanswered } from './ask';
import { MONACO_KINDS } from './kinds';
import { queryAt, service, sourceOf } from './service';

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

async function shown(places: readonly Place[]): Promise<languages.Location[]> {
  let locations: languages.Location[] = [];
  await attempt(async () => (locations = await locationsOf(places)));
  return locations;
}

/** Go to Symbol, Go to Definition and Find References. */
export function registerNavigation(): void {
  languages.registerDocumentSymbolProvider(SOURCE_LANGUAGES, {
    async provideDocumentSymbols(model) {
      const outline = await service().outline(sourceOf(model));
      return model.isDisposed() ? [] : outline.map((declared) => symbolOf(model, declared));
    },
  });

  languages.registerDefinitionProvider(SOURCE_LANGUAGES, {
    async provideDefinition(model, position, token) {
      const query = queryAt(model, position);
      const { places = [] } = await askAt(model, position, token, { question: 'definition' });
      // The quick parser needs no Clang, and also knows files that the job does not build.
      const found = places.length
        ? places
        : [(await service().definition(await query)) ?? []].flat();
      return shown(found);
    },
  });

  languages.registerReferenceProvider(SOURCE_LANGUAGES, {
    async provideReferences(model, position, _, token) {
      const report = await askAt(model, position, token, { question: 'references' });
      const why = report.status === 'failed' && whyUnanswered(report);
      if (why) notify(why);
      return shown(report.places ?? []);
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
