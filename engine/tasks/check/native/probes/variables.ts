import type { Node } from '../../../../clang/tree';
import { UNSET_HINT } from '../../../../findings/wording';
import type { Probe } from '../../../../probes/probe';
import {
  functionOf,
  isAssignment,
  userOf,
  withoutBrackets,
} from '../../../../probes/program/nodes';
import { deed } from '../../../../probes/safety/names';
import type { Subject } from '../../../../probes/subject';

/** A value that is only copied, passed on or cast away may never be used. */
function isOnlyHandedOn({ graph }: Subject, lvalue: Node): boolean {
  const read = userOf(lvalue)!;
  const user = read.operator === 'LValueToRValue' ? userOf(read) : undefined;
  if (!user) return false;
  const copies = isAssignment(user) && withoutBrackets(user.children[0]!).type?.space === 'private';
  return copies || user.kind === 'VarDecl' || user.operator === 'ToVoid' || !!graph.called(user);
}

/** Finds reads of a private variable or array of which no part has been set. */
export function variableProbe(subject: Subject): Probe {
  const flags = new Map<Node, string>();
  const flagOf = (variable: Node | undefined) => {
    if (variable?.kind !== 'VarDecl' || variable.initialised || !functionOf(variable))
      return undefined;
    if (variable.type?.space !== 'private' || subject.origins.isExposed(variable)) return undefined;
    if (!flags.has(variable)) flags.set(variable, `clwb_set_${flags.size}`);
    return flags.get(variable);
  };
  return {
    enter: (definition) =>
      [...flags]
        .flatMap(([variable, flag]) =>
          functionOf(variable) === definition ? `bool ${flag} = false;` : [],
        )
        .join(' '),
    step: ({ kind, children }) =>
      kind === 'DeclStmt'
        ? children
            .flatMap((child) => flagOf(child) ?? [])
            .map((flag) => `${flag} = false;`)
            .join(' ')
        : undefined,
    access({ variable, mode, node }) {
      const flag = flagOf(variable);
      if (!flag || mode !== 'read') return flag && `${flag} = true;`;
      if (isOnlyHandedOn(subject, node)) return undefined;
      const key = subject.key((reported) => ({
        kind: 'uninitialized',
        ...deed(subject, node, reported, `reads ${variable!.name}, which has not been set`),
        subject: variable!.name,
        hints: [UNSET_HINT],
      }));
      return `if (!${flag}) ${subject.report(key)}`;
    },
  };
}
