// Medical and legal work is advice only. That is decided here, from the card and the person's words, and by no model.

import type { Card } from '../../contracts/expert.ts';
import { anyOf } from '../../contracts/text.ts';

type Field = 'medical' | 'legal' | 'other';

/** `trade` is how a card names the field. `request` is narrower, since "diagnose" and "contract" are computing terms too. */
const FIELDS = [
  {
    field: 'medical',
    trade: anyOf(
      /\b(medical|medicine|clinical|healthcare|pharmac\w+|physician)\b/,
      /医疗|医学|医生|临床|问诊|用药|中医/,
    ),
    request: anyOf(
      /\b(dosage|prescriptions?|prescribe|medications?|medical advice|drug interactions?)\b/,
      /\b(blood (test|pressure|sugar)|chest pain|fever|lab results|\d+ ?mg)\b/,
      /处方|用药|剂量|吃什么药|药物|停药|病情|病历|化验单|体检报告|血压|血糖|胸痛|发高?烧(?!友)/,
    ),
  },
  {
    field: 'legal',
    trade: anyOf(
      /\b(legal|law|lawyer|attorney|litigation|contract review)\b/,
      /法律|法务|律师|诉讼|合同审[查核]/,
    ),
    request: anyOf(
      /\b(lawsuit|litigation|legal advice|legally|is (it|this|that) (il)?legal)\b/,
      /\b(sue (him|her|them|my|the|us|me)|(employment|lease|rental) (contract|agreement))\b/,
      /起诉|诉讼|劳动仲裁|律师函|法律(意见|责任|风险|建议)|[违合]法吗|违约金|劳动合同|审[查核]?[^，。]{0,6}合同/,
    ),
  },
] as const;

export function adviceField({ id, domain, title, permissions }: Card, requests: string[]): Field | undefined {
  const name = [id, domain, title.zh, title.en].join(' ');
  const found =
    FIELDS.find(({ trade }) => trade.test(name)) ??
    FIELDS.find((field) => requests.some((words) => field.request.test(words)));
  return found?.field ?? (permissions.adviceOnly ? 'other' : undefined);
}
