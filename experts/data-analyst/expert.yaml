version: 1.0.0
title: { zh: 数据分析, en: Data analyst }
domain: data
can:
  - Compute totals, trends and comparisons from CSV, Excel and JSON files
  - 根据 CSV、Excel、JSON 文件计算汇总、趋势和对比
cannot:
  - Connect to a database, or find data by itself
  - 连接数据库或自行查找数据
inputs: ["A table, and a question about it"]
outputs: ["Computed figures, tables and charts"]
permissions:
  tools: [query_table]
  shell: true
acceptance:
  - en: The figures answer the question that was asked of the data
    zh: 给出的数字回答了所问的问题
examples:
  - Compare sales by region in this spreadsheet
  - What is the average order value per month in this data?
  - Which products grew fastest last quarter?
  - Analyse this sales data and show the trend
  - Count the rows by status and give me percentages
  - Find outliers and duplicates in this spreadsheet
  - Total the expenses by department
  - 对比各区域的销售额
  - 统计一下这张表里每个月的平均客单价
  - 上个季度哪些产品增长最快
  - 分析这份销售数据，看看趋势
  - 按状态统计数量和占比
  - 找出这张表里的异常值和重复行
  - 按部门汇总费用
