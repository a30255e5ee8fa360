import { SOURCE_LANGUAGES } from '../editor/languages';
import { pathOf, rangeBetween } from '../editor/models';
import { languages, Range } from '../editor/monaco';
import { TOKEN_TYPES } from '../editor/openclGrammar';
import { hostLanguageOf } from '../../shared/embedded/names';
import { service, sourceOf } from './service';

/** Colours the OpenCL C inside a host file's strings, over the host's own grammar. */
export function registerColours(): void {
  languages.registerDocumentRangeSemanticTokensProvider(SOURCE_LANGUAGES, {
    getLegend: () => ({ tokenTypes: TOKEN_TYPES, tokenModifiers: [] }),
    async provideDocumentRangeSemanticTokens(model, shown) {
      const begins = model.getValueInRange(model.validateRange(new Range(1, 1, 200, 1)));
      if (!hostLanguageOf(pathOf(model.uri)) && !/^\s*R?"/m.test(begins)) return undefined;
      const version = model.getVersionId();
      const from = model.getOffsetAt(shown.getStartPosition());
      const to = model.getOffsetAt(shown.getEndPosition());
      const tokens = await service().colours(sourceOf(model), [from, to]);
      if (model.isDisposed() || model.getVersionId() !== version) return undefined;

      // Five numbers a token, each counted from the token before, and no token over two lines.
      const data: number[] = [];
      let [lastLine, lastColumn] = [1, 1];
      for (const { span, type } of tokens) {
        const range = rangeBetween(model, Math.max(from, span[0]), Math.min(to, span[1]));
        for (let line = range.startLineNumber; line <= range.endLineNumber; line++) {
          const start = line === range.startLineNumber ? range.startColumn : 1;
          const end = line === range.endLineNumber ? range.endColumn : model.getLineMaxColumn(line);
          if (end <= start || span[1] < from || span[0] > to) continue;
          const column = start - (line === lastLine ? lastColumn : 1);
          data.push(line - lastLine, column, end - start, TOKEN_TYPES.indexOf(type), 0);
          [lastLine, lastColumn] = [line, start];
        }
      }
      return { data: Uint32Array.from(data) };
    },
  });
}
