title: { zh: 订单导出, en: Order export }
executor: { command: [node, ./main.mjs] }
checks: [{ run: [node, ./check.mjs] }]
examples:
  - Export these orders to JSON
  - Convert the orders to a JSON file
  - 把这些订单导出为 JSON
  - 把订单转成 JSON 文件
