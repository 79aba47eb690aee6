type: knowledge-qa
tags: [example]
requires:
  collections: [handbook]
config:
  contact: the people team
