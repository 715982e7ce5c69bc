// The steps of a workflow.md as its author wrote them: sections with labelled fields, or the rows of a table.

import type { Role } from '../../contracts/plan.ts';
import { bulletOf, type Chapter, plain, withoutCode } from '../../roster/formats/chapters.ts';
import { roleCalled, rolesIn } from './mentions.ts';
import { tablesIn } from './tables.ts';

/** Each field's label as we write it, and the others that it goes by. */
export const FIELDS = {
  id: ['Id', '标识'],
  executor: [
    'Executor',
    'Executors',
    'Role',
    'Roles',
    'Owner',
    '执行者',
    '执行人',
    '执行角色',
    '负责角色',
    '负责人',
    '角色',
  ],
  action: ['Action', 'Actions', 'Task', 'Goal', '动作', '操作', '任务', '目标'],
  input: ['Input', 'Inputs', '输入'],
  output: ['Output', 'Outputs', '输出', '产出'],
  order: ['Serial / Parallel', '串行 / 并行', '执行方式'],
  needs: ['Needs', 'Depends on', 'After', '依赖', '前置步骤'],
  each: ['For each', '逐项'],
  when: ['When', '条件'],
  outcomes: ['Outcomes', '可选结论'],
  reviews: ['Reviews', '审查对象'],
  optional: ['Optional', '可选'],
  shown: ['Shown', '展示'],
  budget: ['Budget', '预算'],
  gates: ['Quality Gate', 'Quality Gates', 'Gate', '质量门', '质量门禁', '质量门控', '门禁', '验收标准'],
  forbidden: ['Forbidden', '禁止'],
};
export type FieldName = keyof typeof FIELDS;

export interface Field {
  text: string;
  /** The list under it. */
  items: string[];
}

export interface Section {
  number?: string;
  /** None, where only the leader acts. */
  roles: Role[];
  fields: Partial<Record<FieldName, Field>>;
  /** Its lines that belong to no field. */
  prose: string[];
}

const STEP = /(?:step|phase|stage|步骤|阶段)\s*(\d+(?:\.\d+)?[a-z]?)(?![a-z])|第\s*(\d+)\s*(?:步|阶段)/gi;
const LABELLED = /^(?:\*\*([^*]{1,40}?)(?:\*\*\s*[:：]|[:：]\s*\*\*)|([^*:：]{1,20})[:：])(.*)/;
const EVERYONE = /^(all|every|each)\b.*\b(role|teammate|member)|^(全部|所有|全体)/i;

export function sectionsOf(chapters: Chapter[], roles: Role[]): Section[] {
  const written = chapters.flatMap(({ heading, own }) => {
    const { fields, prose } = fieldsIn(own);
    const [number] = numbersIn(heading);
    if (!fields.executor && !number) return [];

    return {
      number,
      fields,
      prose,
      roles: fields.executor ? executorsOf(fields.executor, roles) : rolesIn(heading, roles),
    };
  });
  if (written.some((section) => section.roles.length > 0)) return written;

  return chapters.map(({ own }) => rowsIn(own, roles)).find((rows) => rows.length > 0) ?? [];
}

/** Those of the steps that the text cites, as in `Step 2` or `第 2 步`. */
export function numbersIn(text: string): string[] {
  return [...text.matchAll(STEP)].map(([, latin, chinese = '']) => (latin ?? chinese).toLowerCase());
}

export function linesOf(field?: Field): string[] {
  return field ? [field.text, ...field.items].filter(Boolean) : [];
}

/** The names in backticks or, with none, the parts between commas. */
export function namesIn(text: string): string[] {
  const quoted = [...text.matchAll(/`([^`]+)`/g)].map(([, name = '']) => name);
  const names = quoted.length > 0 ? quoted : plain(text).split(/[,，、;；+\n]|\s(?:and|or)\s|\s[和或]\s?/);
  return names.map((name) => name.trim()).filter(Boolean);
}

function executorsOf(field: Field, roles: Role[]): Role[] {
  const text = linesOf(field).join('\n');
  const exact = roleCalled(text, roles);
  const named = exact ? [exact] : rolesIn(text, roles);
  return named.length === 0 && EVERYONE.test(plain(text)) ? roles : named;
}

function fieldsIn(text: string): Pick<Section, 'fields' | 'prose'> {
  const fields: Section['fields'] = {};
  const prose: string[] = [];
  let open: { field: Field; indent: number } | undefined;

  for (const line of withoutCode(text.split('\n')).filter((each) => each.trim())) {
    const indent = line.search(/\S/) + (bulletOf(line) === undefined ? 0 : 1);
    const content = bulletOf(line) ?? line.trim();
    const [, bold, bare, value = ''] = LABELLED.exec(content) ?? [];
    const name = fieldCalled(bold ?? bare ?? '');

    if (open && indent > open.indent && !(name && open.indent === 0)) {
      const { field } = open;
      if (bulletOf(line) !== undefined) field.items.push(content);
      else if (field.items.length > 0) field.items.push(`${field.items.pop()} ${content}`);
      else field.text += `${field.text && '\n'}${line.replace(/^\s*(> ?)?/, '')}`;
      continue;
    }

    open = name || bold ? { field: { text: value.trim(), items: [] }, indent } : undefined;
    if (name && open) fields[name] ??= open.field;
    if (!open) prose.push(line.trim());
  }
  return { fields, prose };
}

function rowsIn(text: string, roles: Role[]): Section[] {
  const table = tablesIn(text).find(
    ({ head }) =>
      head.some((label) => fieldCalled(label) === 'executor') &&
      /^(#|step|stage|phase|步骤|阶段|序号)/i.test(plain(head[0] ?? '')),
  );

  return (table?.rows ?? []).map((row) => {
    const fields: Section['fields'] = {};
    for (const [at, cell] of row.entries()) {
      const name = fieldCalled(table?.head[at] ?? '');
      if (name && /[^\s—–-]/.test(cell)) fields[name] = { text: cell, items: [] };
    }

    const named = fields.executor ? executorsOf(fields.executor, roles) : [];
    return { number: /\d+/.exec(row[0] ?? '')?.[0], fields, prose: [], roles: named };
  });
}

function fieldCalled(label: string): FieldName | undefined {
  const bare = (text: string) => text.replace(/[(（].*|[^\p{L}]/gu, '').toLowerCase();
  const isField = (name: string): name is FieldName => name in FIELDS;

  return Object.keys(FIELDS)
    .filter(isField)
    .find((name) => FIELDS[name].some((known) => bare(known) === bare(label)));
}
