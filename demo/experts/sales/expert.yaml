title: { zh: 销售汇总, en: Sales totals }
executor: { command: [node, ./main.mjs] }
checks: [{ run: [node, ./check.mjs] }]
examples:
  - Total the sales by region
  - Total the sales by product
  - 按地区汇总销售额
  - 按产品汇总销售额
