import type { DataFormat } from './formats';

/** What a data file holds, in a job's terms. */
export interface DataDescription {
  /** Absolute. */
  readonly path: string;
  readonly format: DataFormat;
  readonly bytes: number;
  /** Of a table: its rows of numbers. */
  readonly rows?: number;
  /** The built-in type that holds it. Absent for raw bytes and for records of mixed types. */
  readonly type?: string;
  /** In elements of `type`, or in records. Absent for raw bytes. */
  readonly shape?: readonly number[];
  /** The names of a table's columns or of a record's scalars. */
  readonly columns?: readonly string[];
  /** Their numbers in the file, from 1, whether or not they have names. */
  readonly columnNumbers?: readonly number[];
  /** The channels that a picture is stored with, and what it has in them. */
  readonly picture?: {
    readonly channels: number;
    readonly colour: boolean;
    readonly transparency: boolean;
  };
  /** The arrays of numbers in an archive. */
  readonly members?: readonly (Omit<DataDescription, 'path' | 'format' | 'bytes'> & {
    readonly member: string;
  })[];
}

export interface SavedData {
  /** Absolute. */
  readonly path: string;
  readonly format: DataFormat;
  readonly bytes: number;
  /** Says so where the format could not keep the values as they are. */
  readonly note?: string;
}
