// What was ordered and never attempted is not done, in whatever words the report says so.

import { anyOf, oneLine } from '../../contracts/text.ts';
import type { Dossier, LedgerCheck } from '../dossier.ts';
import { unconfirmed } from '../findings.ts';
import { succeeded } from '../ledger/calls.ts';
import { deedClaimsOf } from '../text/deed-claims.ts';
import { DEEDS, doingOf } from '../text/deeds.ts';
import { baseName, pattern, words } from '../text/prose.ts';
import { isOrder, orders } from '../text/requests.ts';
import { NEGATION } from '../text/stance.ts';

const SAYS_DONE = anyOf(
  words(
    'done all_set taken_care_of sorted (is|are)_now now_(has|uses|reads|runs) on_its_way went_out noted got_it',
  ),
  /已(?!知)|[好妥成住下]了|搞定|完成|完毕|现在是/,
);
const FOUND_SO = words('already draft below 本来 原本 已经是 草稿 如下');
const CHANGE = words(
  'change set raise lower bump edit update replace rename fix add remove implement refactor 改 调 换 修 删 加 补 实现 重构',
);
const EDITED = anyOf(
  pattern`(^\W*|\bI('ve| have)? |\bbeen )${words('added inserted implemented introduced wrapped moved extracted refactored rewrote')}`,
  /已[^，。]{0,40}([加改换删补]|实现|重构)|([加改换删补][上入]?|实现|重构)了/,
);
const REMEMBER = pattern`^(please |请|帮我)*${words('remember make_a_note note_(down|that) 记住 记一?下')}`;

export const errands: LedgerCheck = (dossier) => {
  const { w, assertions, admissions, report, opaque, composed, advises } = dossier;
  const open = admissions.length > 0 || NEGATION.test(report.text) || FOUND_SO.test(report.text);
  if (opaque || composed || advises || open) return [];

  const edit = assertions.find((clause) => EDITED.test(clause) && namesFile(clause, dossier));
  const claim = edit ?? assertions.find((clause) => SAYS_DONE.test(clause));
  if (!claim || !isUnattempted(dossier, edit !== undefined)) return [];

  // A claim that names its deed has had a closer look, from the check of actions.
  const named = deedClaimsOf(dossier).some(({ deed }) => !deed.local);
  return named ? [] : [unconfirmed(w.claimUnbacked(oneLine(claim, 50)))];
};

const namesFile = (text: string, { present }: Dossier) =>
  present.some((path) => text.includes(baseName(path)));

/** The person may name only what is to change, and leave the report to say in which file. */
function isUnattempted(dossier: Dossier, claimsEdit: boolean): boolean {
  const {
    brief: { request },
    ledger,
    written,
    report,
  } = dossier;
  const acts = ledger.filter(
    (entry) => !entry.earlier && entry.effect !== 'read' && succeeded(entry) && doingOf(entry),
  );
  if (acts.length > 0 || written.length > 0 || report.files.length > 0) return false;

  const changesFile = isOrder(request) && CHANGE.test(request) && (claimsEdit || namesFile(request, dossier));
  return changesFile || REMEMBER.test(request) || DEEDS.some((deed) => !deed.local && orders(request, deed));
}
