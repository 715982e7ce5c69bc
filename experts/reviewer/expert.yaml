version: 1.0.0
title: { zh: 审查, en: Reviewer }
domain: software
can:
  - Review a pull request, a branch or a diff, and run its tests
  - 审查 PR、分支或 diff，并运行其测试
cannot:
  - Write the fix, or merge
  - 动手修改，或合并
inputs: ["A pull request, a branch or a diff"]
outputs: ["A verdict, with findings by file and line"]
executor: [{ acp: auto }, model]
permissions:
  tools: [git_fetch, github_read_issue, github_review]
  network: ["*"]
  shell: true
examples:
  - Review pull request 88
  - Do a code review of the payments branch
  - Is this PR safe to merge?
  - Look over this diff for bugs and missing tests
  - Check the patch for security holes in the code
  - Go over the PR again now that it has been updated
  - Post a review on the pull request
  - 审查一下 PR 88
  - 对支付分支做一次代码评审
  - 这个 PR 可以合并吗
  - 看看 diff 里有没有缺陷和漏掉的测试
  - 检查补丁的代码有没有安全漏洞
  - PR 更新了，再复审一遍
  - 帮我 review 这个合并请求
