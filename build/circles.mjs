import { alg, Graph } from '@dagrejs/graphlib';
import { cruise } from 'dependency-cruiser';

/**
 * An import, as one between the two entries of the folder in which its paths part.
 * dependency-cruiser's own rule for folders misses a circle that runs through their subfolders.
 * @param {string} from @param {string} to @returns {[string, string]}
 */
function betweenSiblings(from, to) {
  const [a, b] = [from.split('/'), to.split('/')];
  const depth = a.findIndex((name, i) => name !== b[i]) + 1;
  return [a.slice(0, depth).join('/'), b.slice(0, depth).join('/')];
}

/**
 * Each set of files or folders that import each other, be it only for types.
 * @param {string} baseDir @param {string[]} folders
 */
export async function findCircles(baseDir, folders) {
  const exclude = 'node_modules|\\.test\\.tsx?$';
  const { output } = await cruise(folders, { baseDir, exclude, tsPreCompilationDeps: true });
  const { modules } = /** @type {import('dependency-cruiser').ICruiseResult} */ (output);
  const graph = new Graph();
  for (const { source, dependencies } of modules) {
    for (const { resolved } of dependencies) graph.setEdge(...betweenSiblings(source, resolved));
  }
  return alg.findCycles(graph).map((circle) => circle.sort());
}
