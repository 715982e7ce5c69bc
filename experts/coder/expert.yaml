version: 1.0.0
title: { zh: 编码, en: Coder }
domain: software
can:
  - Fix bugs, tests and builds, and add features, in a clone of a repository
  - 在仓库的克隆里修复缺陷、测试和构建，实现新功能
cannot:
  - Push to a shared branch without approval, or review its own work
  - 未经批准推送到共享分支，或审查自己的改动
inputs: ["A repository, and a bug, an issue or a feature"]
outputs: ["A diff, a branch or a pull request"]
executor: [{ acp: auto }, model]
permissions:
  tools: [git_fetch, git_push, github_read_issue, github_open_pr]
  network: ["*"]
  shell: true
examples:
  - Fix the failing test in the api repository
  - The build is broken, please fix it
  - Implement pagination for the users endpoint
  - Fix the crash on empty input and open a pull request
  - Fix issue 31 and open a PR
  - Refactor the parser module and keep the tests green
  - Add unit tests for the date functions
  - Upgrade the dependency and mend the code that breaks
  - 修复仓库里失败的测试
  - 博客构建挂了，修一下
  - 给用户接口实现分页功能
  - 把空参数崩溃的 bug 修好并提 PR
  - 把 issue 31 修一下
  - 重构解析模块，保证测试通过
  - 给日期函数补上单元测试
  - 升级依赖并改好不兼容的代码
