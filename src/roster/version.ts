// One version of an expert, as it stands once everything that was said about it is applied.

import type { ExpertSettings, ModelGroups } from '../contracts/config.ts';
import {
  type Admission,
  type Card,
  type CardText,
  type Finding,
  NO_PERMISSIONS,
} from '../contracts/expert.ts';
import { fromJson, type Json } from '../store/json.ts';
import type { PacksTable } from '../store/schema.ts';
import { widened } from './grants.ts';

/** The source of bundled packs. */
export const BUNDLED = 'bundled';

export interface Version {
  hash: string;
  /** A path or an address that an update reads again, or `upload:NAME`. */
  source: string;
  /** It comes with the product. */
  bundled: boolean;
  /** With the permissions in force, and the settings of `config.yaml`. */
  card: Card;
  /** With the permissions that it asks for, and nothing that belongs to this gateway. */
  portable: Card;
  findings: Finding[];
  validated: boolean;
  granted: boolean;
  /** A model has had its one turn at the card. */
  completed: boolean;
  installedAt: number;
  models?: ModelGroups;
  /** Who may use it; everyone, if absent. */
  users?: string[];
  approvers?: string[];
}

/** Each layer overrides the one before: the pack, a model's completion, an admin's edits, the configuration. */
export function versionOf(
  row: PacksTable & { edits: Json<CardText> | null },
  settings: ExpertSettings = {},
): Version {
  const { models, users, approvers, permissions, ...overrides } = settings;
  const layers = [row.completion, row.edits].map((layer) => (layer ? fromJson(layer) : {}));
  const portable: Card = Object.assign(fromJson(row.card), ...layers);

  const { adviceOnly } = portable.permissions;
  const given = {
    ...(row.granted ? portable.permissions : { ...NO_PERMISSIONS, adviceOnly }),
    ...permissions,
  };
  const added = row.added ? fromJson(row.added) : [];

  return {
    hash: row.hash,
    source: row.source,
    bundled: row.source === BUNDLED,
    card: { ...portable, ...overrides, permissions: added.reduce(widened, given) },
    portable,
    findings: fromJson(row.findings),
    validated: row.validated === 1,
    granted: row.granted === 1,
    completed: row.completion !== null,
    installedAt: row.created_at,
    models,
    users,
    approvers,
  };
}

/** Those at this level that no admin has waived. */
export function standingFindings({ findings }: Version, level: Finding['level']): Finding[] {
  return findings.filter((finding) => finding.level === level && !finding.waived);
}

export function admissionOf(findings: Finding[]): Admission {
  if (findings.some(({ level }) => level === 'quarantine')) return 'quarantine';
  return findings.some(({ level }) => level === 'review') ? 'review' : 'pass';
}
