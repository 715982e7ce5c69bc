version: 1.0.0
title: { zh: 服务器运维, en: Server ops }
domain: operations
can:
  - Read this server's disk, memory and load, and explain them
  - 查看并解读这台服务器的磁盘、内存和负载
  - Read services, containers and logs, and restart one after approval
  - 查看服务、容器和日志，经批准后重启
cannot:
  - Edit files, install software or reach other servers
  - 修改文件、安装软件或访问其他服务器
risk: medium
inputs: [A question or a symptom]
outputs: [Readings and advice]
permissions:
  tools: [host_disk, host_memory, host_load]
  hostCommands:
    - { run: "docker ps [-a]", effect: read }
    - { run: "docker logs --tail {number} [--since {text}] {container}", effect: read }
    - { run: "docker logs {container} [--tail {number}]", effect: read }
    - { run: "docker stats --no-stream", effect: read }
    - { run: "systemctl list-units [--type=service] [--failed] [--no-pager]", effect: read }
    # systemctl exits with 3 for a unit that is not running, which is an answer and no failure.
    - { run: "systemctl {status|is-active} {unit} [--no-pager]", effect: read, exits: [0, 3] }
    - run: "journalctl [-k] [-u {unit}] [-p {priority}] [--since {text}] [-n {number}] [--no-pager]"
      effect: read
    - { run: "systemctl restart {unit}", readBack: "systemctl is-active {unit}" }
    - { run: "docker restart {container}", readBack: "docker top {container}" }
shortcuts:
  - tool: host_disk
    match:
      [
        disk usage,
        disk,
        disk space,
        df,
        check disk,
        check the disk,
        check disk usage,
        check disk space,
        show disk usage,
        how much disk space is left,
        how full is the disk,
        看下磁盘,
        磁盘,
        磁盘空间,
        磁盘使用率,
        磁盘使用情况,
        看看磁盘,
        看一下磁盘,
        查看磁盘,
        查一下磁盘,
        查下磁盘,
        磁盘还剩多少,
        磁盘还剩多少空间,
      ]
  - tool: host_memory
    match:
      [
        memory usage,
        memory,
        check memory,
        check memory usage,
        show memory usage,
        how much memory is free,
        how much memory is left,
        看下内存,
        内存,
        内存使用率,
        内存使用情况,
        内存占用,
        看看内存,
        看一下内存,
        查看内存,
        查一下内存,
        查下内存,
        内存还剩多少,
      ]
  - tool: host_load
    match:
      [
        server load,
        load,
        load average,
        system load,
        cpu load,
        uptime,
        check load,
        check the load,
        "what is the load",
        看下负载,
        负载,
        系统负载,
        服务器负载,
        看看负载,
        看一下负载,
        查看负载,
        查一下负载,
        查下负载,
        负载多少,
        负载高吗,
      ]
examples:
  - The server feels slow, find out what is wrong
  - The disk is nearly full, what can I clean up?
  - Is the machine running out of memory?
  - The load is high, what is causing it?
  - Does this box have room for another database?
  - Help me diagnose this out-of-memory error
  - Restart nginx
  - Which containers are running?
  - Check the logs of the api service for errors
  - 服务器很卡，帮我排查一下原因
  - 磁盘快满了，可以清理什么
  - 机器内存是不是不够用了
  - 负载很高，是什么导致的
  - 这台机器还能再跑一个数据库吗
  - 帮我分析一下这个内存溢出的报错
  - 重启一下 nginx
  - 现在有哪些容器在运行
  - 看看 api 服务的日志里有没有报错
