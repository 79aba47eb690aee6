type: custom
tags: [example]
requires:
  skills: [shop-sales, shop-stock]
