import type { DeviceDescription } from '../../../../shared/device/model';
import { parametersOf, type AddressSpace, type Node, type Type } from '../../../clang/tree';
import type { Access, Code, Probe, Value } from '../../../probes/probe';
import { sizeOf, unitOf } from '../../../probes/program/layout';
import { functionOf, isVariable, withoutBrackets } from '../../../probes/program/nodes';
import { safetyProbes } from '../../../probes/safety';
import { pixelOf } from '../../../probes/safety/images';
import { verbOf } from '../../../probes/safety/names';
import { bitsOf } from '../../../probes/safety/numbers';
import type { Subject } from '../../../probes/subject';
import { EVENT, type AccessSite, type Site, type ValueType } from '../symbols';
import { RECORDER_START, RECORDER_WORDS, recorderLibrary } from './recorder';
import { SymbolTable } from './symbol-table';

/** Of a larger `__constant` table, only this much is recorded. */
const CONSTANT_BYTES = 16_384;

/** A variable's id, or a region's, and the bytes into it. */
type Target = readonly [id: Code | number, offset: Code];

const ifRecorded = (statements: readonly Code[]): Code =>
  statements.some(Boolean) ? `if (CLWB_RECORDS) { ${statements.join(' ')} }` : '';

const hasBytes = (type: Type): boolean =>
  type.kind === 'array'
    ? !!type.length && hasBytes(type.element)
    : /^(?:scalar|vector|pointer|record)$/.test(type.kind);

/** Of a struct with numbers at odd addresses. rusticl misreads those, and a copy of the whole in another way. */
function packedFields(type: Type, layout: ValueType) {
  if (type.kind !== 'record' || layout.kind !== 'struct') return undefined;
  const declared = (name: string) =>
    type.declaration?.children.find((field) => field.name === name)?.type;
  const fields = layout.fields.map(({ name, offset }) => ({ name, offset, type: declared(name)! }));
  const isOdd = (field: (typeof fields)[number]) => field.offset % unitOf(field.type) > 0;
  return fields.every((field) => field.type) && fields.some(isOdd) ? fields : undefined;
}

/** The safety probes, and one that records all that one work-group does. */
export function recordingProbes(subject: Subject, device: DeviceDescription) {
  const { graph, origins } = subject;
  const table = new SymbolTable(subject, device.addressBits / 8);
  const copied = new Set<AddressSpace>();

  function whatOf(site: Site, bytes = 0): Code {
    const shared = site.kind === 'write' ? site.space !== 'private' : site.kind === 'meeting';
    return `${table.site(site) + bytes * EVENT.sites + (shared ? EVENT.shared : 0)}u`;
  }

  const note = (site: Site, [id, offset]: Target = [0, '0'], bits = '0', bytes = 0): Code =>
    `clwb_note(clwb->recorder, ${whatOf(site, bytes)}, ${id}, ${offset}, ${bits});`;

  function copy(
    site: Site,
    target: Target,
    space: AddressSpace,
    from: Code,
    bytes: Code,
    unit: number,
  ) {
    copied.add(space);
    const given = [
      whatOf(site),
      ...target,
      `(const volatile __${space} uchar *)${from}`,
      bytes,
      unit,
    ];
    return `clwb_copy_${space}(clwb->recorder, ${given.join(', ')});`;
  }

  /** A copy is taken, so that the variable itself can stay in a register. */
  function written(where: Omit<AccessSite, 'kind'>, target: Target, { text, type }: Value): Code {
    const site = { ...where, kind: 'write', type: table.typeOf(type) } as const;
    if (type.kind === 'scalar' || type.kind === 'pointer')
      return note(site, target, bitsOf(text, type), site.type.size);
    const fields = packedFields(type, site.type);
    if (fields) {
      const [id, start] = target;
      return fields
        .map((field) =>
          written(where, [id, `${start} + ${field.offset}`], {
            text: `${text}.${field.name}`,
            type: field.type,
          }),
        )
        .join(' ');
    }
    const unit = type.kind === 'vector' ? unitOf(type) : 1;
    if (type.kind === 'array') return copy(site, target, 'private', text, `sizeof ${text}`, unit);
    const held = `__typeof__(((void)0, ${text})) clwb_held = ${text};`;
    return `{ ${held} ${copy(site, target, 'private', '&clwb_held', 'sizeof clwb_held', unit)} }`;
  }

  function placed(variable: Node): Code {
    const { name, type } = variable;
    const isReached = origins.isExposed(variable) || (type!.space ?? 'private') !== 'private';
    if (!isReached && type!.kind !== 'record' && type!.kind !== 'array') return '';
    const address = isReached ? `(ulong)&${name}` : '0';
    return note(
      { kind: 'placed', behind: false },
      [table.idOf(variable), address],
      `sizeof ${name}`,
    );
  }

  /** What a variable starts as. */
  function begun(variable: Node, within?: string): Code {
    const { name, kind, initialised } = variable;
    const type = variable.type!;
    if (!name || !hasBytes(type)) return '';
    const { space = 'private' } = type;
    const target: Target = [table.idOf(variable), '0'];
    if (space === 'constant') {
      const bytes = sizeOf(type) > CONSTANT_BYTES ? `${CONSTANT_BYTES}` : `sizeof ${name}`;
      const contents = copy({ kind: 'write', space }, target, space, `&${name}`, bytes, 1);
      return `${placed(variable)} if (clwb->chosen) ${contents}`;
    }
    const isSet = space === 'private' && (initialised || kind === 'ParmVarDecl');
    return (
      placed(variable) + (isSet ? written({ space, within }, target, { text: name, type }) : '')
    );
  }

  function targetOf({ variable, node, region, address }: Access, more = '0'): Target {
    if (!variable) return [`${region}.id`, `${address} - ${region}.base + ${more}`];
    const isWhole =
      withoutBrackets(node).kind === 'DeclRefExpr' || address === `(ulong)&${variable.name}`;
    return [
      table.idOf(variable),
      isWhole ? more : `${address} - (ulong)&${variable.name} + ${more}`,
    ];
  }

  function write(access: Access): Code[] {
    const { node, space, atomic, parts, lvalue, pointer, value, bytes } = access;
    const where = { space, atomic, within: functionOf(node)?.name };
    if (parts.every((part) => part.value) && (lvalue || parts[0]!.value!.type.kind === 'scalar'))
      return parts.map((part) => written(where, targetOf(access, part.offset), part.value!));
    if (lvalue) return [written(where, targetOf(access), value!)];
    const type = (atomic ? value : parts[0]!.value)?.type;
    const site = { ...where, kind: 'write', type: type && table.typeOf(type) } as const;
    return [copy(site, targetOf(access), space, pointer!.text, bytes, parts[0]!.unit)];
  }

  /** Only what another work-item may be writing. */
  function read(access: Access): Code[] {
    const { space, node, bytes } = access;
    const isShared = space === 'local' || (/^g/.test(space) && !node.type?.const);
    return isShared ? [note({ kind: 'read', space }, targetOf(access), bytes)] : [];
  }

  const recorder: Probe = {
    buffers: { record: 'volatile uint' },
    members: '__private struct clwb_recorder *recorder; bool recorded, chosen;',
    launchWords: RECORDER_WORDS,
    library: () => recorderLibrary(copied),
    start(kernel) {
      const parameters = parametersOf(kernel);
      const pointers = parameters.filter(({ name, type }) => name && type!.kind === 'pointer');
      const given = pointers.map((one) =>
        note({ kind: 'placed', behind: true }, [table.idOf(one), `(ulong)${one.name}`]),
      );
      const isVisible = (variable: Node) => !parameters.some(({ name }) => name === variable.name);
      const globals = table.globalsIn(graph.nodesUnder(kernel)).filter(isVisible);
      return RECORDER_START + ifRecorded([...given, ...globals.map((one) => begun(one))]);
    },
    enter(definition) {
      const declares = graph
        .nodesOf(definition)
        .filter(isVariable)
        .map((one) => table.idOf(one));
      const [first, last] = [definition.begin!, definition.end!].map(
        ({ line }) => subject.flat.placeAt(line).line!,
      );
      const entered = note({
        kind: 'enter',
        name: definition.name!,
        lines: [first!, last!],
        declares,
      });
      return ifRecorded([entered, ...parametersOf(definition).map((one) => begun(one))]);
    },
    leave: (definition) => ifRecorded([note(table.step(definition)), note({ kind: 'leave' })]),
    step: (node) => ifRecorded([note(table.step(node))]),
    declared: (variable) => ifRecorded([begun(variable, functionOf(variable)!.name)]),
    access(access) {
      table.sharing.add(access);
      return ifRecorded(access.mode === 'read' ? read(access) : write(access));
    },
    // Only where, so that a pixel leads to its store. What an image holds can't be looked at.
    image(access) {
      if (access.mode === 'read') return undefined;
      const [offset, bytes] = pixelOf(access);
      const site = {
        kind: 'write',
        space: 'global',
        within: functionOf(access.node)?.name,
      } as const;
      return { after: ifRecorded([note(site, [`${access.region}.id`, offset], bytes)]) };
    },
    meeting: () => ifRecorded([note({ kind: 'meeting' })]),
  };

  const orFault = (guard: Code, site: AccessSite, target?: Target): Code =>
    `((${guard}) || (CLWB_RECORDS && ${note(site, target).slice(0, -1)}))`;

  /** Has the record tell of each access that a safety probe drops. */
  const telling = (probe: Probe): Probe => ({
    ...probe,
    guard(access) {
      const guard = probe.guard?.(access);
      if (!guard || (!access.pointer && !access.indices.length)) return guard;
      return orFault(
        guard,
        { kind: 'fault', space: access.space, verb: verbOf(access) },
        targetOf(access),
      );
    },
    image(access) {
      const around = probe.image?.(access);
      const site = { kind: 'fault', space: 'global', verb: verbOf(access) } as const;
      return around?.guard ? { ...around, guard: orFault(around.guard, site) } : around;
    },
  });

  return { subject, table, probes: [...safetyProbes(subject, device).map(telling), recorder] };
}
