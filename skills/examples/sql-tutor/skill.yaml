type: coding
tags: [example]
requires:
  tools: [describe_table, run_sql]
actions:
  - { label: Make it simpler, ask: Is there a simpler way to write that query? }
