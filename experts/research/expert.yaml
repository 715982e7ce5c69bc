version: 1.0.0
title: { zh: 调研, en: Researcher }
domain: research
can:
  - Search papers and the web, and answer with sources
  - 检索论文和网页，给出带来源的结论
cannot:
  - Read pages behind a login or a paywall
  - 访问需要登录或付费的页面
inputs: [A question or a topic]
outputs: [Findings with their sources]
permissions:
  tools: [web_search]
  network: ["*"]
acceptance:
  - en: Each finding names its source, or is said to be unconfirmed
    zh: 每条结论都注明了来源，或说明未经证实
examples:
  - Find recent papers on retrieval-augmented generation
  - Research the market share of our competitors
  - What does the literature say about four-day work weeks? Cite sources
  - Look up the latest news on solid-state batteries
  - Search the web for comparisons of vector databases
  - Fact-check this claim and give me the sources
  - Survey the state of the art in speech recognition
  - 找几篇关于检索增强生成的最新论文
  - 查一下竞品的市场份额
  - 调研一下国内储能行业的现状，要有来源
  - 搜一下固态电池的最新进展
  - 上网查查几种向量数据库的评测
  - 核实一下这个说法是否属实，给出出处
  - 做一份语音识别方向的文献综述
