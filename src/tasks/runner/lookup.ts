// Which runs take the cheap path, and with which tools. Any doubt means the full path.

import type { Card } from '../../contracts/expert.ts';
import { anyOf } from '../../contracts/text.ts';
import type { Tool } from '../../contracts/tool.ts';
import { fold } from '../../memory/terms.ts';
import { tokensIn } from '../../models/tokens.ts';
import type { Run } from '../runs.ts';

const MOST_TOKENS = 40;

const words = (list: string) => new RegExp(`\\b(?:${list.trim().split(/\s+/).join('|')})\\b`);
const characters = (list: string) => new RegExp(list.trim().split(/\s+/).join('|'));

const COURTESY = /^(?:(?:please|hey|btw|can you|could you|would you|请问|请|帮我|麻烦|对了)[,\s]*)+/;

const ASKS = anyOf(
  /^(?:what|when|where|which|who|how (?:much|many|long|full|old|busy|big))\b/,
  /^(?:is|are|was|were|does|did|has|(?:do|have) (?:i|we|you))\b/,
  /^(?:show|list|find|look (?:up|in|for)|search|check|tell me)\b/,
  /^(?:查|看|找|搜|列出)/,
  characters('什么 啥 哪 谁 多少 多久 多大 几[个点号月天次台] 是不是 有没有 是否 够不够 吗 找找'),
);

const CHANGES = anyOf(
  words(`write draft create make build generate draw translate rewrite edit change update upgrade fix repair
    add save remember record delete remove clean clear free(?=\\s+up) restart reboot reload start stop kill
    install deploy publish push send post book buy pay cancel set move rename run schedule remind turn
    enable disable merge close approve prune purge wipe drop reset roll revert`),
  characters(`写 起草 创建 新建 生成 做 画 翻译 改 更新 升级 修 添加 加上 加到 保存 存到 存一下 记下 记住 记一下
    记到 删 清 释放 重启 启动 停 杀 关掉 关闭 开启 安装 部署 发布(?!流程|时间|日期) 推送 发送 发给 发到 订 买
    取消 设置 执行 提醒 合并 回滚 重置 扩容 处理 把`),
);

const NEEDS_THOUGHT = anyOf(
  words(`why should wrong causing cause best better compare analy[sz]e diagnose investigate explain review
    summari[sz]e recommend plan report`),
  characters(
    '为什么 为啥 怎么 如何 原因 导致 应该 该不该 对比 比较 分析 排查 诊断 解释 总结 汇总 建议 推荐 方案 报告',
  ),
);

const HAS_MORE_PARTS = anyOf(
  words('then also if unless every'),
  characters('然后 并且 顺便 如果 的话 每天 每周 每小时'),
  /[\n;]|[?。!]\s*\S|\.\s+\S/,
);

/** A short question with one part, whose answer is there to be read. */
export function readsAsLookup(request: string): boolean {
  if (request.includes('\n') || tokensIn(request) > MOST_TOKENS) return false;

  const text = fold(request).trim().replace(COURTESY, '');
  return ASKS.test(text) && ![CHANGES, NEEDS_THOUGHT, HAS_MORE_PARTS].some((sign) => sign.test(text));
}

/** A medium risk comes from what an expert can change, and a lookup can change nothing. */
export function mayBeLookup({ routedBy, number, source, brief }: Run, { permissions }: Card): boolean {
  const plain =
    routedBy === 'router' && number === 1 && source?.kind === 'empty' && brief.inputs.length === 0;
  return plain && brief.risk !== 'high' && !permissions.adviceOnly && readsAsLookup(brief.request);
}

const FILE_TOOLS = ['read_file', 'list_files', 'search_files'];

/** Those that only read, whatever their arguments. The workspace is empty, so file tools need a granted folder. */
export function lookupTools(offered: Tool[], { permissions: { read, write } }: Card): Tool[] {
  const idle = ['read_skill', ...(read.length + write.length > 0 ? [] : FILE_TOOLS)];
  return offered.filter(
    ({ name, effect, effectOf }) => effect === 'read' && !effectOf && !idle.includes(name),
  );
}
