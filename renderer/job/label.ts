import { baseName } from '../../shared/paths';
import { subjectOf } from '../../shared/trace/file';
import { distinguishingFolder } from '../workbench/file-names';

/** A job's short name, with as much of its folder as tells it from the others. */
export function jobLabel(path: string, all: readonly string[]): string {
  const folder = distinguishingFolder(path, all);
  const rivals = all.filter((other) => subjectOf(other) === subjectOf(path));
  const name = rivals.every((other) => baseName(other) === baseName(path)) ? subjectOf : baseName;
  return folder ? `${folder}/${name(path)}` : name(path);
}
