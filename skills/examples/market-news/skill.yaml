type: web-search
tags: [example]
requires:
  tools: [web_search]
config:
  days: 30
