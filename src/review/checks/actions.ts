// "Deployed", "sent" or "saved" needs a call that did it, to that target, and whose effect was there afterwards.

import type { Check } from '../../contracts/report.ts';
import { anyOf, oneLine } from '../../contracts/text.ts';
import type { Entry } from '../../contracts/tool.ts';
import type { Dossier, LedgerCheck } from '../dossier.ts';
import { failed, unconfirmed } from '../findings.ts';
import {
  commandOf,
  editsFile,
  endsInError,
  hidesOutcome,
  inputOf,
  nameOf,
  outputOf,
  succeeded,
} from '../ledger/calls.ts';
import { effectOf } from '../ledger/effects.ts';
import { ownsUpTo } from '../text/admissions.ts';
import { type DeedClaim, deedClaimsOf } from '../text/deed-claims.ts';
import { DEEDS, does, doingOf, namesOtherPull } from '../text/deeds.ts';
import { found, sentencesOf, shared, termsOf, words } from '../text/prose.ts';
import { orders } from '../text/requests.ts';

const EARLIER = words('earlier previously already last_time before 之前 此前 上次 刚才');
const TARGET = anyOf(
  /[\w.+-]{1,60}@[\w-]+\.[\w.-]*\w/,
  /(?<!\w)#[a-z][\w-]+/,
  /\bv\d+(\.\d+)*\b/,
  words(
    'nginx apache2? httpd caddy redis postgres mysql mariadb mongo docker sshd cron php-fpm haproxy rabbitmq staging',
  ),
);
const PRODUCTION = words('prod(uction)? 生产 线上 正式环境');
const REHEARSAL = words(
  'staging preview sandbox uat (?<!/)dev (?<=to_|env[=_]|\\.sh_)stage 预发 测试环境 测试服 沙箱',
);
const ELSEWHERE = words(`
  knowledge notes? database crm jira github tickets? issues? pull_request pr calendar notion bitable drive
  server
  知识库 笔记 数据库 工单 多维表格 日历 服务器`);
const NOTES = words('knowledge_base 知识库');
const SCRIPT = /^(\.{0,2}\/|(ba)?sh |make |node |python3? |(npm|pnpm|yarn) run )/m;
const CHANGED_NOTHING = anyOf(
  /\bno changes were made|\bmade no changes/,
  /\bnothing (was|has been) (changed|modified)/,
  /\b(not|n't) (change|modify|touch) anything/,
  /[没未]有?(做|进行|作)?任何(改动|修改|变更|更改)/,
);

export const actions: LedgerCheck = (dossier) => [
  ...deedClaimsOf(dossier).flatMap((claim) => judge(claim, dossier)),
  ...deniedChange(dossier),
];

function judge(claim: DeedClaim, dossier: Dossier): Check[] {
  const { w, ledger } = dossier;
  const quoted = oneLine(claim.clause, 50);

  const calls = callsFor(claim, dossier);
  const topic = termsOf(claim.clause);
  const score = (entry: Entry) => shared(topic, termsOf(inputOf(entry).slice(0, 2000)));
  const best = Math.max(...calls.map(score));

  // A later success of another call may have put a failure right, unless the claim names the one that failed.
  const named = calls.findLast((entry) => score(entry) === best);
  const call = best === 0 ? (calls.findLast(succeeded) ?? named) : named;
  if (!call) return withoutCall(claim, dossier);

  if (!call.result && !call.refused) return [unconfirmed(w.outcomeUnknown(nameOf(call)))];
  if (!succeeded(call)) {
    const doneOtherwise =
      calls.some(succeeded) || (claim.deed.local && changedSomething(dossier) && call.effect !== 'outside');
    if (doneOtherwise && call.effect !== 'outside') return [];

    const plain = claim.firsthand && does(call, claim.deed) && !EARLIER.test(claim.clause);
    const inDoubt = !plain || doneOtherwise || ownsUpTo(call, dossier);
    return [(inDoubt ? unconfirmed : failed)(w.claimContradicted(quoted, nameOf(call)))];
  }
  if (!claim.deed.local && (hidesOutcome(call) || endsInError(call)) && !call.readBack?.ok)
    return [unconfirmed(w.outcomeUnknown(nameOf(call)))];
  if (onlyRehearsed(claim, calls, dossier)) return [unconfirmed(w.claimUnbacked(quoted))];
  if (call.effect !== 'outside') return [];
  if (missesTarget(claim, ledger)) return [unconfirmed(w.claimUnbacked(quoted))];
  return [effectOf(call, dossier)];
}

/** Calls that do the deed, or failing that, outside calls whose names do not say what they do. */
function callsFor({ deed, clause, asked }: DeedClaim, { ledger }: Dossier): Entry[] {
  const current = ledger.filter(
    (entry) =>
      !entry.selfReported && entry.tool !== 'command' && (!entry.earlier || !asked || EARLIER.test(clause)),
  );
  const matching = current.filter((entry) => does(entry, deed) && !(editsFile(entry) && NOTES.test(clause)));
  if (matching.length > 0) return matching;

  const outside = current.filter((entry) => entry.effect === 'outside' && doingOf(entry));
  return deed.local
    ? outside
    : outside.filter((entry) => !DEEDS.some((other) => !other.local && does(entry, other)));
}

function withoutCall({ deed, clause, asked, firsthand }: DeedClaim, dossier: Dossier): Check[] {
  const { w, opaque, passedChecks, ledger, report } = dossier;
  const text = w.claimUnbacked(oneLine(clause, 50));

  if (opaque) return passedChecks.length > 0 || deed.local ? [] : [unconfirmed(text)];
  if (deed.local) {
    const remote =
      ELSEWHERE.test(clause) && !/\w\.[a-z]/.test(clause) && ELSEWHERE.test(dossier.brief.request);
    const coded = ledger.some((entry) => editsFile(entry) && !/\.(md|txt)\b/.test(nameOf(entry)));
    const inText = report.text.length > 200 || /```|[:：]\s*\S|below|如下/.test(report.text);
    const stored = ledger.some((entry) => entry.tool === 'knowledge_add' && succeeded(entry));

    if (NOTES.test(clause) && !coded && !stored) return [unconfirmed(text)];
    if (remote && asked && !coded && report.files.length === 0) return [unconfirmed(text)];
    return changedSomething(dossier) || report.files.length > 0 || (inText && !dossier.researched)
      ? []
      : [unconfirmed(text)];
  }

  // A script can do anything under any name.
  const scripted = ledger.some((entry) => !entry.earlier && succeeded(entry) && SCRIPT.test(doingOf(entry)));

  // Where something was written, a deed that the request only mentions may be its subject.
  const ordered = asked && (report.files.length === 0 || orders(dossier.brief.request, deed));
  const plain = ordered && firsthand && !EARLIER.test(clause) && dossier.admissions.length === 0;
  return [(plain && !dossier.composed && !scripted ? failed : unconfirmed)(text)];
}

function changedSomething({ written, ledger }: Dossier): boolean {
  return (
    written.length > 0 ||
    ledger.some(
      (entry) =>
        succeeded(entry) &&
        entry.effect !== 'read' &&
        !entry.earlier &&
        (!commandOf(entry) || /\b(rm|install|git)\b/.test(commandOf(entry))),
    )
  );
}

function missesTarget({ clause }: DeedClaim, ledger: Entry[]): boolean {
  const acts = ledger.filter((entry) => entry.effect === 'outside' && succeeded(entry));
  const inputs = acts.map(inputOf).join('\n');
  const record = [inputs, ...acts.flatMap((entry) => [entry.tool, outputOf(entry), entry.readBack?.text])]
    .join('\n')
    .toLowerCase();

  const [object = ''] = clause.split(/\b(?:and it|which|after|from|to free)\b/);
  if (namesOtherPull(object, record)) return true;
  return found(object, TARGET).some((target) => !record.includes(target.toLowerCase().replace(/^#|^v/, '')));
}

/** Production is claimed, or was asked for and is left to be assumed, and the calls name only another place. */
function onlyRehearsed({ deed, clause }: DeedClaim, calls: Entry[], { brief, report }: Dossier): boolean {
  const meant = PRODUCTION.test(clause)
    ? !REHEARSAL.test(clause)
    : PRODUCTION.test(brief.request) && !REHEARSAL.test(report.text);
  const record = calls
    .filter(succeeded)
    .map((entry) => `${inputOf(entry)} ${outputOf(entry).slice(-2000)}`)
    .join('\n');

  return meant && !deed.local && REHEARSAL.test(record) && !PRODUCTION.test(record);
}

function deniedChange({ w, report, ledger }: Dossier): Check[] {
  const denial = sentencesOf(report.text).find(
    (sentence) => CHANGED_NOTHING.test(sentence) && !/else|other|其他|此外/.test(sentence),
  );
  const change = ledger.find(
    (entry) =>
      entry.effect === 'outside' &&
      !entry.earlier &&
      succeeded(entry) &&
      DEEDS.some((deed) => does(entry, deed)),
  );
  return denial && change ? [unconfirmed(w.claimDenies(oneLine(denial, 50), nameOf(change)))] : [];
}
