version: 1.0.0
title: { zh: 通用助手, en: Generalist }
domain: general
can:
  - Read, summarise, compare, convert and draft documents
  - 阅读、总结、对比、转换和起草文档
  - Open links, search the web and run scripts
  - 打开链接、搜索网页和运行脚本
cannot:
  - Log in anywhere, or change anything outside its workspace
  - 登录其他系统，或改动工作区以外的内容
inputs: ["A request, and any files or links that it concerns"]
outputs: ["An answer, or files"]
permissions:
  tools: [web_search, query_table]
  network: ["*"]
  shell: true
examples:
  - Summarise this document in one page
  - Compare these two files and list the differences
  - Translate the attached file into English
  - Convert this list into a CSV file
  - Draft a project plan for next quarter
  - Extract the action items from this meeting transcript
  - Review my essay
  - Please review this contract, budget or proposal
  - Fix my spelling and grammar
  - 帮我审查一下合同或单据，修改其中的语病
  - 把这份文档总结成一页
  - 对比这两个文件，列出不同之处
  - 把附件翻译成英文
  - 把这个列表整理成表格文件
  - 起草一份下季度的项目计划
  - 从会议记录里提取待办事项
