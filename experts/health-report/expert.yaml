version: 1.0.0
title: { zh: 巡检报告, en: Health report }
domain: operations
can:
  - Inspect this server and deliver a health report
  - 巡检这台服务器并生成报告
cannot:
  - Inspect other machines, or fix what it finds
  - 巡检其他机器，或修复发现的问题
outputs: [A Markdown report]
executor: { command: [node, ./scripts/report.js] }
checks:
  - run: [node, ./scripts/check.js]
smoke:
  - { request: Write a health report for this server, expect: Memory }
topics: [server, machine, host, box, system health, health report, 服务器, 机器, 主机, 巡检, 健康报告]
examples:
  - Write a health report for this server
  - Run a health check on this machine
  - Inspect the server and send me a report
  - Give me a status report of the host
  - Is this server healthy?
  - Do the daily server inspection
  - Make me a health report
  - Generate a system health summary
  - 给这台服务器做个巡检报告
  - 巡检一下服务器
  - 给这台机器做个体检
  - 生成一份服务器健康状况报告
  - 做一次日常巡检
  - 帮我出一份巡检报告
  - 检查一下服务器是否健康
  - 出一份主机运行状态报告
