import type { PropertyGroup, PropertyValue } from '../shared/device/properties/codecs';
import { OpenCLError } from './error';
import type { Info } from './info';

/** The info parameters of a platform or a device, by C name or by number. */
export interface Queryable<Values> {
  /** As its proper type. Throws `OpenCLError` if the driver does not know it. */
  getInfo<Name extends keyof Values>(name: Name): Values[Name];
  /** A number that this library has no type for gives the bytes. */
  getInfo(param: number): PropertyValue | Uint8Array;
  /** Text as the driver gave it, and anything else written out. */
  getInfoString(param: keyof Values | number): string;
  /** Every parameter that the driver answers. */
  getAllInfo(): Partial<Values>;
}

export function queryable<Values>(
  info: Info,
  table: PropertyGroup,
  extensions: readonly string[],
): Queryable<Values> {
  function find(param: PropertyKey) {
    if (typeof param === 'number') return Object.values(table).find(([known]) => known === param);
    if (Object.hasOwn(table, param)) return table[param as string];
    throw new RangeError(`${String(param)} is not the name of an info parameter of this object.`);
  }

  function getInfo(param: PropertyKey) {
    const property = find(param);
    return property ? property[1].decode(info.bytes(property[0])) : info.bytes(param as number);
  }

  function getInfoString(param: PropertyKey): string {
    const property = find(param);
    if (!property || property[1].isText) return info.string(property?.[0] ?? (param as number));
    return [getInfo(param)].flat().join(' ');
  }

  function getAllInfo() {
    const values: Record<string, PropertyValue> = {};
    for (const [name, [param, codec, , extension]] of Object.entries(table)) {
      if (extension && !extensions.includes(extension)) continue;
      try {
        values[name] = codec.decode(info.bytes(param));
      } catch (error) {
        // It is newer than the driver, or the driver answered with too few bytes.
        if (!(error instanceof OpenCLError || error instanceof RangeError)) throw error;
      }
    }
    return values;
  }

  return { getInfo, getInfoString, getAllInfo } as Queryable<Values>;
}
