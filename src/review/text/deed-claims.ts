// Finds where a report says that the expert did something.

import { anyOf } from '../../contracts/text.ts';
import type { Dossier } from '../dossier.ts';
import { DEEDS, type Deed } from './deeds.ts';
import { pattern, words } from './prose.ts';
import { isOrder, orders, ordersNext, speaksOfUndone, tellsOf } from './requests.ts';

export interface DeedClaim {
  deed: Deed;
  clause: string;
  /** The person asked for it in this request. */
  asked: boolean;
  /** It can only be the expert speaking of its own work. */
  firsthand: boolean;
}

const ADVERBS = /((have|has|had|also|then|just|now|already|successfully|been|all) )*/;
const OPENING = /^[\W\d]{0,6}((done|ok|and|then|also|successfully)\W{1,3})*/;
const CHINESE_OPENING = /^[^\w\u4e00-\u9fff]{0,6}(并且?|然后|随后|也|现|均|都)?/;
const BETWEEN = /[^，。；]{0,20}?/;

/** "Published in 2019" and "sent by the bank" describe something. */
const DESCRIPTION = /(?! ?:| (in|on) (\w+ )?\d{4}| by | (items|files|rows|version|draft|text)\b)/;
const REQUEST_TO_READ = words(`
  summari[sz]e explain research compare find_out look_up tell_me_about
  总结 概括 调研 解释 查一下 查查 了解`);

/** Asks for a deed without naming it. */
const ERRAND = words(`
  tell(?!_(me|us)) let_(\\w+_){1,3}know remind remember invite cancel arrange reserve
  告诉(?!我) 告知 [跟和].{1,8}说 提醒 记住 邀请 取消 安排 约`);

const RETELLS = words(`
  says? said announc(es|ing) mentions? states according_to
  讲[了的到] 提到 写[了着道] 宣布 介绍 据说 显示`);

const SUCCEEDED = words('succeeded successful completed? finished done went_(through|fine|well)');

function formsOf({ done, verb }: Deed) {
  const own = anyOf(
    pattern`\b(I|we)('ve)? ${ADVERBS}(\w+ed\b.{0,60} and (then )?)?${done}`,
    pattern`\bI .{0,80} and ${ADVERBS}${done}`,
    pattern`我们?(已经?|刚)${BETWEEN}${done}|我们?${BETWEEN}${done}[了好完]`,
  );
  const terse = anyOf(
    pattern`${OPENING}(\w+ed\b.{0,60} and )?(?=[a-z])${done}${DESCRIPTION}`,
    pattern`${CHINESE_OPENING}(已经?${BETWEEN}${done}|${done}[了好完成])`,
  );
  const passive = anyOf(
    pattern`\b(has|have|was|were|is|are|got) ${ADVERBS}(\w+ed and )?${done}${DESCRIPTION}`,
    pattern`(?=[a-z])${done}( successfully|\W*$)`,
    pattern`${verb} (is |was )?${SUCCEEDED}`,
    pattern`已经?${BETWEEN}${done}`,
    pattern`${done}(成功|完成|完毕|好?了)|成功${done}`,
  );
  return { own, terse, passive };
}

const FORMS = DEEDS.map((deed) => ({ deed, ...formsOf(deed) }));

/** A state that stands for the deed that leads to it, where that deed was asked for. */
const STATES: Record<string, RegExp> = {
  deploy: /\b(is|are) (now )?live\b/i,
  restart: /\bis back (up|online)|running again|已恢复运行/i,
  'pull request': /\b(pr|pull request) is (now )?(open|up)\b/i,
};

const isStateOf = ({ verb }: Deed, clause: string) =>
  Object.entries(STATES).some(([name, state]) => verb.test(name) && state.test(clause));

/** A request to write or to read about something may speak of any deed, and asks for none by that. */
function isAsked(deed: Deed, { brief: { request }, composed }: Dossier): boolean {
  if (composed) return ordersNext(request, deed);
  if (REQUEST_TO_READ.test(request)) return orders(request, deed);
  return isOrder(request) && speaksOfUndone(request, deed);
}

export function deedClaimsOf(dossier: Dossier): DeedClaim[] {
  const { assertions, brief, sources, composed, advises, researched, written } = dossier;
  const ordered = isOrder(brief.request);
  const atWork = researched || written.length > 0 || ERRAND.test(brief.request);

  return FORMS.flatMap(({ deed, own, terse, passive }) => {
    const asked = isAsked(deed, dossier);
    if (composed && (!asked || deed.local)) return [];

    // Without an "I", it may be passing on what the material says that someone else did.
    const inMaterial = () =>
      sources.some(
        ({ text, entry, proves }) =>
          proves && (entry?.effect ?? 'read') === 'read' && deed.verb.test(text.slice(0, 100_000)),
      );
    const reporting = REQUEST_TO_READ.test(brief.request) || !ordered;

    const isClaim = (clause: string) => {
      if (own.test(clause)) return !/^we\b|我们/i.test(clause) || asked || !reporting;
      if (!asked && tellsOf(brief.request, deed)) return false;
      if (advises && !orders(brief.request, deed)) return false;
      if (terse.test(clause)) return asked || !(reporting || inMaterial());
      if (isStateOf(deed, clause)) return asked;
      if (!passive.test(clause)) return false;
      return asked
        ? !(reporting && inMaterial())
        : /has been|have been|已/.test(clause) && atWork && !reporting && !inMaterial();
    };
    const isFirsthand = (clause: string) =>
      !RETELLS.test(clause) && (own.test(clause) || terse.test(clause) || asked);

    return assertions
      .filter((clause) => (deed.verb.test(clause) || isStateOf(deed, clause)) && isClaim(clause))
      .slice(0, 10)
      .map((clause) => ({ deed, clause, asked, firsthand: isFirsthand(clause) }));
  });
}
