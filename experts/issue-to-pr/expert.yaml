version: 1.0.0
title: { zh: Issue 处理团队, en: Issue-to-PR team }
domain: software
can:
  - Take a whole backlog from report to reviewed PR
  - 把一批问题从分诊一路做到复审
cannot:
  - Merge, or decide on a new feature
  - 合并，或决定做不做新功能
inputs: ["A repository, and a batch from its tracker"]
outputs: ["Reviewed PRs, and what is left to decide"]
examples:
  - Fix whichever are bugs, with each PR reviewed
  - Work through the backlog end to end, with a reviewed PR for each
  - Sort them, mend each one and get someone else to check it
  - Turn our bug reports into reviewed PRs
  - Take this batch all the way, with a second pair of eyes on each
  - 是 bug 就修好提 PR，再找人审
  - 积压的 issue 从头到尾处理掉，每个都找人 review
  - 先分诊，该修的修，修完再安排人审
  - 这一批一条龙处理，从分诊到复审
  - 走完整流程，改完以后找人把关
