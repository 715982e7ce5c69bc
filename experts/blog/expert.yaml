version: 1.0.0
title: { zh: 博客写作, en: Blog writer }
domain: writing
can:
  - Draft, revise and publish posts for a Hugo site
  - 为 Hugo 站点起草、修改和发布博客文章
cannot:
  - Publish without approval, or repair a site
  - 未经批准发布文章，或修复站点
inputs: ["A topic, notes or a draft"]
outputs: [A Markdown file]
permissions:
  tools: [git_push]
  shell: true
checks:
  - run: [node, ./scripts/check.js]
    when: content
  - run: [hugo, --buildDrafts, --renderToMemory, --noBuildLock]
    when: [hugo.toml, hugo.yaml, config.toml, config/_default]
acceptance:
  - en: The post is a Markdown file whose front matter has a title and a date
    zh: 文章是 Markdown 文件，头信息里有标题和日期
topics: [blog, hugo, article, this post, into a post, post about, post on, post that, 博客, 博文, 文章]
examples:
  - Write a blog post about SQLite
  - Turn these notes into a post
  - Draft an article for my blog on remote work
  - Polish this blog draft
  - Write a technical post that explains how our cache works
  - Rewrite the opening of this post
  - Write a launch announcement post for the blog
  - 帮我写一篇关于 SQLite 的博客
  - 把这些笔记整理成一篇博文
  - 写一篇介绍远程办公的博客文章
  - 润色一下这篇博客草稿
  - 写一篇技术博客，讲讲我们的缓存设计
  - 改写这篇文章的开头
  - 给博客写一篇新版本发布的文章
