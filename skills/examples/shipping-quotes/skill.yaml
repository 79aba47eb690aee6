type: custom
tags: [example]
requires:
  tools: [shipping_cost]
