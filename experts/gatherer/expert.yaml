version: 1.0.0
title: { zh: 资料搜集, en: Gatherer }
domain: software
can:
  - Triage issues, reproduce bugs, and find and explain code
  - 梳理 issue、复现缺陷、定位并解释代码
cannot:
  - Change code, or judge a pull request
  - 修改代码，或评审 PR
inputs: ["A repository, and issues or a question about it"]
outputs: ["Findings, with steps to reproduce and places in the code"]
executor: [{ acp: auto }, model]
permissions:
  tools: [git_fetch, github_list_issues, github_read_issue]
  network: ["*"]
  shell: true
examples:
  - Triage the new issues in the repository
  - Go through the open issues and tell me which are real bugs
  - Try to reproduce the bug in issue 7
  - Where in the codebase is the login token validated?
  - Trace the retry logic through this repository
  - Find the commit that introduced this behaviour
  - List every caller of this function
  - 梳理一下仓库里新提的 issue
  - 看看周末的 issue，哪些是真的 bug
  - 复现一下 issue 7 说的问题
  - 登录令牌的校验在代码哪里
  - 讲讲这个仓库的重试逻辑是怎么实现的
  - 找出是哪个提交引入了这个行为
  - 列出这个函数的所有调用方
