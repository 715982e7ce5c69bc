version: 1.0.0
title: { zh: 知识库, en: Knowledge base }
domain: knowledge
can:
  - Save notes and find them again
  - 保存笔记，并在需要时找回
cannot:
  - See notes that were saved in another chat
  - 查看其他会话里的笔记
inputs: ["Something to remember, or a question"]
outputs: ["A saved note, or an answer from the notes"]
permissions:
  tools: [knowledge_add, knowledge_search, knowledge_update, knowledge_delete]
shortcuts:
  - match:
      [
        "note: {text}",
        "remember: {text}",
        "remember that {text}",
        "save a note: {text}",
        "take a note: {text}",
        "add a note: {text}",
        "note this: {text}",
        "make a note that {text}",
        "记一下{text}",
        "记一下吧 {text}",
        "记一下哈 {text}",
        "记一下这个：{text}",
        "记下来：{text}",
        "记住：{text}",
        "记下：{text}",
        "记录一下{text}",
      ]
    tool: knowledge_add
  - match:
      - find notes about {text}
      - find notes on {text}
      - find notes {text}
      - search notes for {text}
      - search my notes for {text}
      - search notes {text}
      - list my notes
      - list notes
      - show my notes
      - my notes
      - 查笔记 {text}
      - 查一下笔记 {text}
      - 找笔记 {text}
      - 搜索笔记 {text}
      - 我的笔记
      - search the knowledge base for {text}
      - 查一下知识库：{text}
      - 查下知识库里{text}
      - 在知识库里查一下{text}
      - 查一下知识库里都有什么
      - 查一下知识库里有什么内容
      - 查一下知识库里有哪些笔记
      - 查一下知识库里有什么
      - 查一下知识库里{text}
      - 查一下知识库里{text}？
      - 查一下知识库里有没有{text}
      - 查一下知识库里有没有{text}？
      - 查一下知识库里关于{text}的内容
      - 查一下知识库里关于{text}的笔记
      - find notes about {text} page {page}
      - list notes page {page}
      - 查笔记 {text} 第{page}页
      - 我的笔记 第{page}页
    tool: knowledge_search
  - match: ["update note {id}: {text}", "修改笔记{id}：{text}"]
    tool: knowledge_update
  - match: ["delete note {id}", "删除笔记 {id}"]
    tool: knowledge_delete
examples:
  - Save the key points of this discussion to the knowledge base
  - What did I note down about the certificate?
  - Look in my notes for the staging address
  - Do we have a note on the release process?
  - Add these decisions to our notes
  - Sum up everything I saved about the migration
  - 把这次讨论的要点存到知识库
  - 我之前记的证书到期时间是什么
  - 在笔记里找找测试环境的地址
  - 知识库里有没有发布流程
  - 把这些结论保存到笔记里
  - 汇总一下我记过的关于迁移的内容
