type: knowledge-qa
tags: [example]
requires:
  collections: [demo-reports]
config:
  contact: the operations team
