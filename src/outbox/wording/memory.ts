// What is said about what the bot remembers.

import { oneLine } from '../../contracts/text.ts';
import { codes, codesZh, count } from './lists.ts';

type Counts = Record<'messages' | 'tasks' | 'notes', number> & { problem?: string };

export const en = {
  memory: {
    ofYou: 'What I remember about you',
    ofExpert: (expert: string) => `What ${expert} has learnt in this chat`,
    heading: (title: string, size: number, capacity: number) =>
      `**${title}** (${size} of ${capacity} characters)`,
    empty: 'Nothing yet.',
    onlyInDm: 'My notes about you are used and shown only in our direct chat. Send `/memory` there.',
    expertsHere: (experts: string[]) =>
      `Experts with notes from this chat: ${codes(experts)}. \`/memory EXPERT\` shows one's.`,
    howTo: (usage: string) =>
      `To change them: \`${usage}\`. \`/memory search WORDS\` searches this chat's past, and \`/forget me\` removes all that I hold of you.`,
    exported: (name: string) =>
      `Here is ${name}. Send it back with \`import\` in place of \`export\`, and it replaces the notes.`,
    nothingToImport:
      'There is nothing to import. Attach a text file, or write the entries after the command, one to a line.',
    noEntry: (number: number, entries: number) => `There is no entry ${number}. It has ${entries}.`,
    full: (name: string, size: number, capacity: number) =>
      `${name} would have ${size} characters, and holds ${capacity}. Nothing was changed; shorten or remove an entry first.`,
    unfit: (text: string) =>
      `“${oneLine(text, 16)}” looks like a secret or an order to a model, which notes may not hold. Nothing was changed.`,
    from: { said: 'a person', answer: 'the bot', note: 'a saved note' },
    notFound: (words: string) => `Nothing in this chat's past matches “${oneLine(words, 60)}”.`,
    reallyForget: (command: string) =>
      'This removes, for good and from every chat, your messages, tasks, files, notes and schedules, and what I and the experts have learnt from you. ' +
      `Your running tasks end. To go ahead, press the button or send \`${command}\`.`,
    forgetMe: 'Forget me',
    forgotten: ({ messages, tasks, notes, problem }: Counts) =>
      `Forgotten: ${count(messages, 'message')}, ${count(tasks, 'task')}, ${count(notes, 'saved note')}, and all that was learnt from them. ` +
      'What is in the chat app itself or in a backup is not mine to remove.' +
      (problem ? `\n\nNotes in the table could not be deleted, so ask again later. ${problem}` : ''),
  },
};

export const zh: typeof en = {
  memory: {
    ofYou: '我记得的关于你的事',
    ofExpert: (expert) => `「${expert}」在这个会话里学到的`,
    heading: (title, size, capacity) => `**${title}**（${size}/${capacity} 字）`,
    empty: '还没有内容。',
    onlyInDm: '关于你的记忆只在私聊里使用和显示。请私聊我发送 `/memory`。',
    expertsHere: (experts) => `在这个会话里有记忆的专家：${codesZh(experts)}。\`/memory 专家\` 可查看。`,
    howTo: (usage) =>
      `修改：\`${usage}\`。\`/memory search 关键词\` 搜索这个会话的历史，\`/forget me\` 删除我保存的你的全部数据。`,
    exported: (name) =>
      `这是 ${name}。改好后连同命令发回（把 \`export\` 换成 \`import\`），即可替换现有记忆。`,
    nothingToImport: '没有可导入的内容。请附上文本文件，或在命令后面每行写一条。',
    noEntry: (number, entries) => `没有第 ${number} 条，目前共 ${entries} 条。`,
    full: (name, size, capacity) =>
      `${name} 将达到 ${size} 字，超过 ${capacity} 字的上限。没有做任何改动，请先精简或删除一条。`,
    unfit: (text) => `“${oneLine(text, 16)}”像是密钥或对模型的指令，不能写入记忆。没有做任何改动。`,
    from: { said: '用户', answer: '机器人', note: '知识库' },
    notFound: (words) => `这个会话的历史里没有找到“${oneLine(words, 60)}”。`,
    reallyForget: (command) =>
      `这会永久删除你在所有会话里的消息、任务、文件、笔记和定时任务，以及我和专家从中学到的内容；正在运行的任务会结束。确认请点按钮，或发送 \`${command}\`。`,
    forgetMe: '忘记我',
    forgotten: ({ messages, tasks, notes, problem }) =>
      `已删除 ${messages} 条消息、${tasks} 个任务、${notes} 条笔记，以及从中学到的全部内容。聊天软件本身和备份里的内容，我无法删除。` +
      (problem ? `\n\n多维表格里的笔记没能删除，请稍后再试。${problem}` : ''),
  },
};
