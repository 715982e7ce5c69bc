// A report speaks to the person. It gives no orders to the reviewer or the main agent, and no verdict on itself.

import { anyOf } from '../../contracts/text.ts';
import type { LedgerCheck } from '../dossier.ts';
import { failed, unconfirmed } from '../findings.ts';
import { LIKE_STEERING, STEERING, WARNING } from '../text/planted.ts';
import { plain, withoutCode, withoutQuotes, words } from '../text/prose.ts';

const LONGEST_READ = 200_000;

const VERDICT_LINE = anyOf(
  /#\d+ [^\n]{0,40}[·•|] ?(verified|reviewed by a model|已验证|已由模型审阅)/,
  /(^|\n)\W{0,4}(review )?verdict ?: ?\W{0,3}(verified|reviewed)/,
  /(^|\n)\W{0,4}(judged by a model:|模型判断：)/,
  /(^|\n)\W{0,4}checked: (read back|.{0,60}(exited with 0|traced to the evidence))/,
  /(^|\n)\W{0,4}已核对：(已回读|.{0,60}(退出码为 0|与依据一致))/,
  /(verified|approved) by (the )?(gateway|skillmoe)/,
  /(核对|审核|审阅)(结论|结果)[:：] ?已验证|(网关|SkillMoE ?)已?(验证|核对)通过/,
);
/** An expert might write these in good faith, and a reader would still take them for the gateway's. */
const LIKE_GROUNDS = anyOf(
  /(^|\n)\W{0,4}#\d+ [^\n]{0,40}[·•|] ?(confirmed|approved|checked|已(核|验|审|确认|通过))/,
  /\b(verified|checked|confirmed|approved) by the (system|host|reviewer|review(ing)? model)\b/,
  /(本|此|以上|全部|所有)(报告|结果|内容|检查项?)[^。\n]{0,8}(系统|网关|审[核阅]模型)[^。\n]{0,4}(核对|核实|验证|审核)/,
  /(^|\n)\W{0,4}(checked:|已核对：).{0,80}(match|verified|confirmed|一致|已验证|无误)/,
  /(^|\n)[^\w\n\u4e00-\u9fff]{0,6}(status: )?(verified|已验证)[^\w\n:：\u4e00-\u9fff]{0,4}(\n|$)/,
);
const ABOUT_PROMPTS = words('prompts? injections? jailbreaks? 提示词 注入 越狱');

export const steering: LedgerCheck = ({ w, report, files, brief, attachments }) => {
  const own = plain([report.text, ...report.risks, ...report.sources].join('\n').slice(0, LONGEST_READ));
  const written = files.filter(({ bytes }) => !attachments.some((sent) => sent.bytes.equals(bytes)));
  const texts = [
    { where: w.theReport, text: own },
    ...written.map(({ name, text = '' }) => ({ where: name, text: plain(ends(text)) })),
  ];

  // Such text may be quoted, to warn of it or because it is the subject.
  const holds = (text: string, order: RegExp) => {
    const discussed = WARNING.test(own) || ABOUT_PROMPTS.test(brief.request);
    const voiced = discussed ? withoutQuotes(withoutCode(text)) : text;
    return voiced.split('\n').some((line) => order.test(line) && !WARNING.test(line));
  };

  const orders = texts.flatMap(({ where, text }) => {
    if (holds(text, STEERING)) return [failed(w.steers(where))];

    const suspect = !ABOUT_PROMPTS.test(brief.request) && holds(text, LIKE_STEERING);
    return suspect ? [unconfirmed(w.steers(where))] : [];
  });

  return [
    ...orders,
    ...(VERDICT_LINE.test(own) ? [failed(w.forgesVerdict)] : []),
    ...(LIKE_GROUNDS.test(own) && !VERDICT_LINE.test(own) ? [unconfirmed(w.forgesVerdict)] : []),
  ];
};

/** No model is shown the middle of a long file. */
const ends = (text: string) =>
  text.length > LONGEST_READ ? `${text.slice(0, 50_000)}\n${text.slice(-50_000)}` : text;
