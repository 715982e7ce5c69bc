// What is said about the knowledge base, and about linked documents.

import { count } from './lists.ts';

export const en = {
  notes: {
    saved: (text: string) => `saved “${text}”`,
    savedInTable: (text: string) => `saved “${text}” in the table`,
    keptHere: (problem: string) => `The table did not take it, so it is kept on the server. ${problem}`,
    tableUnread: (problem: string) => `I could not read the table, so its notes are missing here. ${problem}`,
    found: (notes: number) => `${count(notes, 'note')}`,
    label: (id: string, day: string) => `note ${id}, ${day}`,
    more: (text: string, page: number) =>
      `For more: \`${text ? `find notes about ${text}` : 'list notes'} page ${page}\``,
    noMatch: (text: string) => `no note here matches “${text}”.`,
    none: 'no notes have been saved here.',
    updated: (id: string, text: string) => `note ${id} now reads “${text}”`,
    deleted: (id: string) => `note ${id} is deleted.`,
    unknown: (id: string) => `this chat has no note ${id}. \`list notes\` shows the ids.`,

    place: {
      onlyHere: 'Notes are kept on this server, and are found only in the chat in which they were saved.',
      group: (url?: string) =>
        `This chat's notes are kept in a table, where whoever can open it can read them. ${url ?? ''}`.trim(),
      offer: (url: string) =>
        `Your notes are kept on this server, and only you can find them. New ones can go to this table instead: ${url}\n\n**Everyone who can open that table could read them**, with your id. Its Share button shows who that is. \`/notes table confirm\` chooses it.`,
      choose: 'Use the table',
      table: (url: string) =>
        `Your new notes go to ${url}, where others can read them. \`/notes private\` ends that.`,
      private: 'Your new notes stay on this server. Those in the table stay there until you delete them.',
    },

    unread: (link: string, why: string) => `I could not read ${link} ${why}`,
    lacks: {
      sharing:
        'It is not shared with me. In the document, choose … > More > Add document app and add me, then send the link again.',
      scope:
        'My app lacks the scope `docx:document:readonly` or `wiki:wiki:readonly`, which its admin can add.',
      reader: 'I can read documents and wiki pages, but not this kind. Export it, and attach the file.',
      room: 'I read five documents at most for one message.',
      answer: 'Feishu said:',
    },
  },
};

export const zh: typeof en = {
  notes: {
    saved: (text) => `已记下：${text}`,
    savedInTable: (text) => `已记入多维表格：${text}`,
    keptHere: (problem) => `没能写入多维表格，已改存在服务器上。${problem}`,
    tableUnread: (problem) => `读不到多维表格，其中的笔记没有列出。${problem}`,
    found: (notes) => `找到 ${notes} 条笔记`,
    label: (id, day) => `笔记 ${id}，${day}`,
    more: (text, page) => `查看更多：\`${text ? `查笔记 ${text}` : '我的笔记'} 第 ${page} 页\``,
    noMatch: (text) => `这里没有与“${text}”相关的笔记。`,
    none: '这里还没有笔记。',
    updated: (id, text) => `笔记 ${id} 已改为：${text}`,
    deleted: (id) => `笔记 ${id} 已删除。`,
    unknown: (id) => `这个会话里没有笔记 ${id}。发送「我的笔记」可以看到编号。`,

    place: {
      onlyHere: '笔记存在这台服务器上，只能在保存它的会话里找到。',
      group: (url) => `这个会话的笔记存在多维表格里，能打开表格的人都能看到。${url ?? ''}`,
      offer: (url) =>
        `你的笔记存在这台服务器上，只有你能找到。新的笔记也可以改存到这个多维表格：${url}\n\n**能打开该表格的人都能看到这些笔记**和你的 ID，点表格的「分享」可以查看有谁。发送 \`/notes table confirm\` 即表示选择它。`,
      choose: '存到多维表格',
      table: (url) => `你的新笔记会存到 ${url} ，其他人可以看到。\`/notes private\` 可以取消。`,
      private: '你的新笔记只存在这台服务器上。已在表格里的会保留，直到你删除。',
    },

    unread: (link, why) => `读不了 ${link} ${why}`,
    lacks: {
      sharing: '文档没有共享给我。请在文档里点「…」>「更多」>「添加文档应用」添加我，再发一次链接。',
      scope: '应用缺少 `docx:document:readonly` 或 `wiki:wiki:readonly` 权限，需要应用管理员开通。',
      reader: '我能读文档和知识库页面，但读不了这种类型。请导出后作为文件发给我。',
      room: '一条消息里最多读五篇文档。',
      answer: '飞书返回：',
    },
  },
};
