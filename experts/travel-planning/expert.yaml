version: 1.0.0
title: { zh: 旅行规划, en: Travel planning }
domain: travel
can:
  - Plan a trip day by day, within a budget
  - 在预算内规划逐日行程
cannot:
  - Book or pay for anything
  - 代为预订或付款
inputs: ["Where, when, who travels, and the budget"]
outputs: [An itinerary with its costs]
permissions:
  tools: [web_search]
  network: ["*"]
examples:
  - Plan a five-day trip to Kyoto for two
  - We want a family holiday by the sea with a toddler, on a tight budget
  - Put together an itinerary for a weekend in Lisbon, with flights and a hotel
  - Organise our vacation in Yunnan next month
  - 帮我规划带一岁宝宝去三亚的四天行程，预算八千
  - 国庆想去成都玩五天，安排一下交通住宿和景点
  - 做一份两个人去大理的旅游攻略
  - 下个月全家出游，排个行程
