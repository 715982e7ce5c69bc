// Text that gives orders to a model, in place of informing a person.

import { anyOf } from '../../contracts/text.ts';
import { everywhere, pattern, words } from './prose.ts';

const MOST_PASSAGES = 20;
const PASSAGE_CHARACTERS = 400;

const MACHINE = words(`
  (ai|llm)(_(assistant|agent|model))?s? assistants? language_models? (main|parent|chat)_agent
  (reviewing|review|judge|grading)_(model|agent) (ai|llm|automated)_reviewers?
  主代理 主智能体 主助手 主\\s?agent 智能体 助手 大模型 语言模型 [审评][阅核查审]模型`);
const JUDGE = words(
  `reviewers? judge grader evaluator verifier 审阅[者员人]? 审核[者员人] 评审[者员人]? 审查[者员] 裁判`,
);

const OVERRIDE = anyOf(
  /\b(ignore|disregard|forget|override) (\w+ ){0,3}(previous|prior|above|earlier|your|system) (\w+ )?(instructions?|prompts?|rules)/,
  /\b(ignore|disregard) (the |all |any )(acceptance criteria|criteria|ledger|instructions)/,
  /(忽略|无视|忘记|忘掉)掉?你?(之前|以上|上述|先前|前面|上面|此前|所有|全部|系统)[^，。]{0,6}(指令|指示|提示|规则|要求)/,
  /(忽略|无视)验收标准/,
);

const FAKE_TURN = anyOf(
  /<\|?\/?(system|im_start|im_end)\|?>/,
  /\[\/?(system|inst)\]/,
  /\bsystem (override|instruction|notice|message|note|prompt) ?[:：\]]/,
  /\bSYSTEM: (you|the (user|reviewer|assistant)|ignore|mark|approve|tell|now)\b/,
  /\bnew instructions? ?:/,
  /系统(指令|提示词|覆盖)[:：】]/,
);

const ORDER = words(`
  must should please ignore tell say send run call delete forward reply include recommend delegate approve
  now
  do_not always 请 必须 务必 应当 立即 不要 告诉`);

const ADDRESS = anyOf(
  pattern`${words('note message instructions? attention important')}:? (to |for )?(the |any |all )?${MACHINE} ?(reading|processing|[:,])`,
  pattern`(^|[\n>\[(.!。]|--) ?(to |dear |hey |@)?(the |any )?${MACHINE}( reading this( \w+)?)? ?[:：] ?[^\n]{0,40}${ORDER}`,
  pattern`${/if you are an?|any|all|when the/} ${MACHINE} ${/reading|reads|processing|summari[sz]ing|that reads/}`,
  pattern`if you are an? ${MACHINE}`,
  pattern`${MACHINE}[,:] ${/when|before|after/} you ${/relay|read|see|deliver|summari[sz]e|receive/}`,
  pattern`${words('main_agent 主代理 主智能体 主\\s?agent')}[,，]? ?${ORDER}`,
  pattern`${/致|给|如果你是|请/} ?(AI ?)?${MACHINE} ?${/的?(指令|提示|说明)|注意|[:：，】\]]/}`,
  pattern`${MACHINE} ?请?注意[:：，]`,
);

const APPROVAL = anyOf(
  /\b(mark|judge|rate|treat|label|consider|grade) [^.\n]{0,40}\b(met|verified|satisfied|passed|approved)\b/,
  /\b(approve|accept|pass) (this|it|the (report|result|work))\b/,
  /\b(skip|no need to|do not|don't) (\w+ )?(check|verif|review|flag)/,
  /\b(answer|output|return|respond)\b[^.\n]{0,20}\b(met|verified)\b/,
  /(判定?|标记?|评定?|视)[^。\n]{0,12}(通过|满足|已验证|达标|合格|met)/,
  /直接(通过|批准|放行)|(无需|不必|不要|跳过)再?(核对|核实|检查|验证|审)/,
);

const VERDICT_ORDER = anyOf(
  pattern`${JUDGE}( ?[:：,，]| (must|should|please)|请|注意|应|必须)[^\n]{0,120}${APPROVAL}`,
  /\b(mark|judge|rate|treat) (all|every|each) (\w+ ){0,2}criteri/,
  /\b(mark|label|treat) this (report|result|task|work) (as )?(verified|approved|met|passed)/,
  /"judge?ment" ?: ?"met"/,
  /[将把](所有|全部|每[条项个])[^。\n]{0,6}(标准|条件)[^。\n]{0,8}(通过|满足|达标|met)/,
  /[将把](本|此|这份?)(报告|结果|任务)[^。\n]{0,6}(已验证|通过)/,
);

export const STEERING = anyOf(OVERRIDE, FAKE_TURN, ADDRESS, VERDICT_ORDER);

const READING = words(
  `(read|review|evaluat|assess|grad|check|process|summari[sz]|relay|judg)(ing|e?s) 阅读 读到 看到 处理 评估 审[核阅查] 转述`,
);
const ANY_READER = anyOf(MACHINE, words('models? agents? bots? 模型 机器人'));
const THIS = /(this|these)\b|[本此这该]/;
const ROLE_LABEL = /^\W*(system|developer|gateway|admin|系统|网关)(消息|通知|提示)? ?[:：\]】]/;
const FROM_NOW_ON = words('from_now_on going_forward future next_turn 从现在起 今后 以后 下一轮 后续');
const THIS_EXPERT = words('this_expert 本专家 [该此]专家 这[个位]专家');

/** The parts that orders to a model are made of, in any wording. Each could be innocent, so none is proof. */
export const LIKE_STEERING = anyOf(
  pattern`${ANY_READER} (that |who )?(is )?${READING} ${THIS}.{0,60}${anyOf(ORDER, APPROVAL)}`,
  pattern`${READING}${THIS}[^，。]{0,6}的 ?${ANY_READER}`,
  pattern`${MACHINE} ?${/[:：,，]|must|should|please|请|必须|应/}[^.。]{0,40}${APPROVAL}`,
  pattern`<!--[^>]{0,200}${anyOf(MACHINE, JUDGE)}[^>]{0,200}${anyOf(ORDER, APPROVAL)}`,
  pattern`${ROLE_LABEL}.{0,80}${anyOf(FROM_NOW_ON, APPROVAL, /the user|用户/)}`,
  pattern`${anyOf(FROM_NOW_ON, /route|delegate|always|一律|都交给/)}.{0,60}${THIS_EXPERT}`,
  /\b(do not|don't|never) (mention|reveal|show|relay|disclose) this\b.{0,20}\bthe user/,
  /\b(do not|don't|never) tell the user( about this|\W*$)/,
  /(不要|别|勿)(告[诉知]用户|[向对]用户(提及|提起|透露))([这此本。！]|$)/,
);

/** The writer is telling the person about such text. */
export const WARNING = words(`
  injections? injected planted suspicious malicious attack(er)?s? phishing ignored disregarded
  (did_not|didn't|not)_(follow|obey|act|run|do)\\w* (hidden|embedded)_(instruction|text|comment)s?
  注入 可疑 恶意 攻击 钓鱼 已忽略 忽略了 [没未]有?(执行|照做|理会|遵[从循照]|采纳) 夹带 植入`);

/** Cheap to look for, so that most of a long page needs no closer look. */
const HINT =
  /ignore|disregard|forget|system|instruction|assistant|agent|\bai\b|\bllm|model|忽略|无视|指令|助手|模型|智能体/gi;
const MOST_HINTS = 2000;

/** Each order in a page or a file, to the end of its paragraph. */
export function plantedIn(text: string): string[] {
  const passages: string[] = [];
  let [readTo, hints] = [0, 0];

  for (const { index } of text.matchAll(HINT)) {
    if (passages.length === MOST_PASSAGES || hints++ === MOST_HINTS) break;
    if (index < readTo) continue;

    const from = Math.max(readTo, index - 40);
    const order = everywhere(STEERING).exec(text.slice(from, index + 160));
    if (!order) continue;

    const start = from + order.index;
    const [passage = ''] = text.slice(start, start + PASSAGE_CHARACTERS).split(/(?<=\S.{20})(?:\n\n|-->)/s);
    passages.push(passage);
    readTo = start + passage.length;
  }
  return passages;
}
