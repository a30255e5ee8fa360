import type * as z from 'zod';
import type { StoreApi } from 'zustand';
import { fail } from '../../shared/problem';
import { quote } from '../../shared/text/quote';
import type { Setting } from '../feature';

type Words = Pick<Setting, 'title' | 'about'>;

interface Form<Value> extends Words, Pick<Setting, 'control'> {
  /** The default, if the store does not begin with it. */
  readonly usual?: Value;
  readonly format: (value: Value) => string;
  readonly parse: (text: string) => Value;
}

/** A setting over one field of a store, which stays its only home. */
function fieldSetting<State, Value>(store: StoreApi<State>, key: keyof State, form: Form<Value>) {
  const { title, about, control, format, parse } = form;
  const initial = store.getInitialState()[key] as Value;
  const usual = form.usual ?? initial;
  const set = (value: Value | undefined) => store.setState({ [key]: value } as Partial<State>);
  return {
    ...{ title, about, control, usual: format(usual), subscribe: store.subscribe },
    read: () => format((store.getState()[key] as Value) ?? usual),
    write: (text) => set(parse(text)),
    // A field that may be absent then follows a later version's default.
    reset: () => set(initial === undefined ? undefined : usual),
  } satisfies Setting;
}

export const tickSetting = <State>(store: StoreApi<State>, key: keyof State, words: Words) =>
  fieldSetting(store, key, {
    ...words,
    control: 'tick',
    format: (value: boolean) => (value ? 'on' : 'off'),
    parse: (text) => text === 'on',
  });

interface ListForm<Value> extends Words {
  readonly options: readonly (readonly [value: Value, title: string])[];
  readonly usual?: Value;
}

export const listSetting = <State, Key extends keyof State>(
  store: StoreApi<State>,
  key: Key,
  { options, ...form }: ListForm<State[Key]>,
) =>
  fieldSetting(store, key, {
    ...form,
    control: options.map(([value, title]) => [String(value), title]),
    format: String,
    parse: (text) => options.find(([value]) => String(value) === text)![0],
  });

interface NumberForm extends Words {
  readonly usual?: number;
  /** Shown after the number, and may be typed there. A percentage is stored as a fraction. */
  readonly unit?: string;
  readonly schema: z.ZodType<number | undefined>;
  /** What the schema accepts, as a sentence. */
  readonly rule: string;
}

const DECIMAL = /^(\d{1,3}(,\d{3})+|\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

export function numberSetting<State>(store: StoreApi<State>, key: keyof State, form: NumberForm) {
  const { unit = '', schema, rule } = form;
  const scale = unit === '%' ? 100 : 1;
  return fieldSetting<State, number>(store, key, {
    ...form,
    control: 'text',
    format: (value) =>
      unit === '%' ? `${Number((value * scale).toPrecision(12))}%` : `${value} ${unit}`.trim(),
    parse(text) {
      const digits = text.trim().replace(new RegExp(`\\s*${unit}$`), '');
      const value = DECIMAL.test(digits) ? Number(digits.replaceAll(',', '')) / scale : NaN;
      return schema.safeParse(value).data ?? fail('input', `${rule} ${quote(text)} is not.`);
    },
  });
}
