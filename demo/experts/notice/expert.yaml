title: { zh: 公告助手, en: Notice writer }
risk: high
executor: { command: [node, ./main.mjs] }
examples:
  - "Publish a notice: the office is closed on Monday"
  - Publish a notice to everyone
  - 发布公告：周一办公室不开放
  - 给全员发布一条公告
