import { facts } from '../../ecosystem/all';
import { anyOf } from '../../ecosystem/patterns';
import { DEFAULT_ANNOTATIONS } from '../../kubernetes/storage/classes';
import { isNone, type Cell } from './lines';
import {
  BINDING_MODE,
  CLAIM,
  CLAIM_PHASE,
  claimRefFact,
  CLASS,
  classFact,
  fact,
  MODES,
  modesFact,
  NAME,
  optionalFact,
  phaseFacts,
  POLICY,
  sighting,
  SIZE,
  VOLUME,
  VOLUME_MODE,
  VOLUME_PHASE,
  withoutKind,
  type Fact,
  type Sighting,
} from './sighting';
import { AGE, Cells, matches, ROW_NAME, type Heading } from './table';

const PROVISIONER = /^[a-zA-Z][-\w./]*$/;
const USUAL_CLASSES = 'standard manual default local nfs hostpath slow fast ssd managed thin'.split(' ');
const COMMON_CLASS = new RegExp(`[-\\d]|^${anyOf([...USUAL_CLASSES, ...facts((product) => product.storageClasses)])}$`);
/** A class, an attributes class and a reason. */
const MOST_BEFORE_AGE = 3;

/** Stands for a cell that is blank. A finding about it is shown on `beside`. */
const blank = (beside: Cell): Cell => ({ ...beside, text: '' });

interface RowEnd {
  className?: Cell;
  attributesClass?: Cell;
  /** Nothing is cut off, and nothing else follows. */
  isWhole: boolean;
  facts: Fact[];
}

/** Volumes and claims end alike: STORAGECLASS, VOLUMEATTRIBUTESCLASS, AGE and VOLUMEMODE, some blank or missing. */
function rowEnd(rest: Cell[], status: Cell, columns: string[]): RowEnd {
  const ageIndex = rest.slice(0, MOST_BEFORE_AGE + 1).findLastIndex((cell) => matches(cell, AGE));
  const before = (ageIndex < 0 ? rest.slice(0, 2) : rest.slice(0, ageIndex)).filter(
    ({ text }) => status.text !== 'Failed' || !/^[A-Z]/.test(text),
  );
  const isUnsetOnly = before.length === 1 && before[0]!.text.includes('unset');
  const [className, attributesClass] = isUnsetOnly ? [undefined, before[0]] : before;
  const volumeMode = ageIndex < 0 ? undefined : rest[ageIndex + 1];
  const hasColumn = !columns.includes('CAPACITY') || columns.includes('STORAGECLASS');
  // In a row that is cut off, the last word may be half a name.
  const isShown = hasColumn && (ageIndex >= 0 || attributesClass !== undefined);
  return {
    className,
    attributesClass,
    isWhole: ageIndex >= 0 && rest.length === ageIndex + (matches(volumeMode, /^(Filesystem|Block|<unset>)$/) ? 2 : 1),
    facts: [
      ...(isShown ? classFact(className ?? blank(status)) : []),
      ...optionalFact('spec.volumeAttributesClassName', attributesClass, NAME),
      ...fact('spec.volumeMode', volumeMode, VOLUME_MODE),
    ],
  };
}

export function volumeRows(words: Cell[], { columns }: Heading): Sighting[] {
  return words.flatMap((_, index) => {
    if (!matches(words[index + 2], MODES)) return [];
    const cells = new Cells(words, index);
    const [name, size, modes, policy, status] = [ROW_NAME, SIZE, MODES, POLICY, VOLUME_PHASE].map((shape) =>
      cells.take(shape),
    );
    if (!name || !size || !modes || !status) return [];
    const claim = cells.take(/\//);
    const rest = words.slice(cells.index, cells.index + MOST_BEFORE_AGE + 2);
    const isUnclaimed =
      status.text !== 'Bound' && status.text !== 'Released' && rest.some((cell) => matches(cell, AGE));
    return sighting(VOLUME, withoutKind(name), [
      fact('spec.capacity.storage', size, SIZE),
      modesFact('spec.accessModes', modes),
      fact('spec.persistentVolumeReclaimPolicy', policy, POLICY),
      phaseFacts(status),
      claimRefFact(claim ?? (isUnclaimed ? blank(status) : undefined)),
      claim || isUnclaimed ? rowEnd(rest, status, columns).facts : [],
    ]);
  });
}

export function claimRows(words: Cell[], heading: Heading): Sighting[] {
  const statusIndex = words.slice(0, 3).findIndex((cell) => matches(cell, CLAIM_PHASE));
  const [namespace, name, status] = [words[statusIndex - 2], words[statusIndex - 1], words[statusIndex]];
  if (!status || !matches(name, ROW_NAME) || (namespace && !matches(namespace, NAME))) return [];
  // A claim that names a volume always has a capacity, which is 0 until it is bound.
  const [, capacity, next] = words.slice(statusIndex + 1);
  // `5m` is a size too, but then access modes follow it.
  const hasVolume = matches(capacity, SIZE) && (!matches(capacity, AGE) || matches(next, MODES));
  const cells = new Cells(words, statusIndex + 1);
  const [volume, size, modes] = hasVolume ? [/^/, SIZE, MODES].map((shape) => cells.take(shape)) : [];
  const end = rowEnd(words.slice(cells.index), status, heading.columns);
  if (!modes && !isUnboundClaim({ name, status, size, end }, heading)) return [];
  const facts = [
    phaseFacts(status),
    optionalFact('spec.volumeName', volume ?? blank(status), NAME),
    modes ? fact('status.capacity.storage', size, SIZE) : [],
    modesFact('status.accessModes', modes),
    end.facts,
  ];
  return [sighting(CLAIM, withoutKind(name), facts, namespace)];
}

interface UnboundRow {
  name: Cell;
  status: Cell;
  size?: Cell;
  end: RowEnd;
}

/** Such a row has few cells, and "still Pending after 5m" has the same shape, so something else must speak for it. */
function isUnboundClaim({ name, status, size, end }: UnboundRow, { columns, command }: Heading): boolean {
  const { isWhole, className, attributesClass } = end;
  if (status.text === 'Bound' || !isWhole) return false;
  if (columns.includes('VOLUME') && columns.includes('STATUS')) return true;
  if (attributesClass) return isNone(attributesClass) || size?.text === '0';
  if (/^(pvc|persistentvolumeclaims?)\//.test(name.text) || /\b(pvc|persistentvolumeclaims?)\b/.test(command))
    return true;
  const isOtherTable = columns.length > 0 && !columns.includes('CAPACITY');
  if (isOtherTable || status.text === 'Terminating' || !matches(name, NAME)) return false;
  const isSpaced = status.start - name.end > 2;
  const nameShape = className ? /[-\d]|.(pvc|claim)/ : /.(pvc|claim)|(pvc|claim)./;
  const isNamedAsClaim = nameShape.test(name.text) && !matches(className, /^(after|for|since)$/);
  return size?.text === '0' || isSpaced || isNamedAsClaim || matches(className, COMMON_CLASS);
}

export function defaultClassFact(isDefault: boolean, span: Cell): Fact[] {
  return [{ path: ['metadata', 'annotations', DEFAULT_ANNOTATIONS[0]], value: isDefault ? 'true' : undefined, span }];
}

export function classRows(words: Cell[], { columns }: Heading): Sighting[] {
  const cells = new Cells(words, 0);
  const shapes = [ROW_NAME, /^\(default\)$/, PROVISIONER, POLICY, BINDING_MODE, /^(true|false)$/, AGE];
  const [name, isDefault, provisioner, policy, mode, expands, age] = shapes.map((shape) => cells.take(shape));
  if (!name || !provisioner) return [];
  const isAnnounced = columns.includes('PROVISIONER') || columns.join(' ') === 'NAME TYPE' || isDefault;
  const isOldRow = isAnnounced && cells.index === words.length && /\w[./]\w/.test(provisioner.text);
  if (!(policy && mode) && !isOldRow && !(columns.includes('PROVISIONER') && age)) return [];
  return [
    sighting(CLASS, withoutKind(name), [
      defaultClassFact(isDefault !== undefined, isDefault ?? name),
      fact('provisioner', provisioner, PROVISIONER),
      fact('reclaimPolicy', policy, POLICY),
      fact('volumeBindingMode', mode, BINDING_MODE),
      fact('allowVolumeExpansion', expands, /^/, (text) => text === 'true'),
    ]),
  ];
}
