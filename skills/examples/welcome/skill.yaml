type: chat
tags: [example]
