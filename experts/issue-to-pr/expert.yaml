version: 1.0.0
title: { zh: Issue 处理团队, en: Issue to PR }
domain: software
can:
  - Triage several issues, fix the bugs among them and review each fix
  - 逐个排查 issue，修复其中的 bug，提 PR 并审查
cannot:
  - Merge, or build a new feature unasked
  - 合并 PR，或擅自实现新需求
inputs: ["A repository, and which of its issues"]
outputs: ["Reviewed pull requests, and the decisions that are left"]
executor: [{ acp: auto }, model]
examples:
  - Look at this weekend's issues, fix the ones that are bugs and get each PR reviewed
  - Take the open issues from triage to reviewed pull requests
  - Work through the backlog of issues, with a fix and a review for each
  - Have the team handle these issues end to end
  - 看看这几个 issue，是 bug 就修好提 PR，再找人 review
  - 把本周的 issue 都处理掉，修完逐个审查
  - 从排查、修复到评审，把积压的 issue 走完全流程
  - 组队处理这批 issue
