import { defineMessages } from "@/app/_i18n/define-messages";

export const startMessages = defineMessages({
  en: {
    title: "Get started",
    lead: "From the demo to your own data and your colleagues. Each step ticks itself off.",
    progress: "{done, number} of {total, number} done",
    done: "Done",
    steps: {
      ask: {
        title: "Ask a first question",
        body: "The demo’s suggested questions are verified, so they are answered even before there is a model.",
        action: "Open the chat",
      },
      model: {
        title: "Choose a model",
        body: "Use the built-in one, which keeps everything on this machine, or a key or a server of your own.",
        action: "Choose a model",
      },
      source: {
        title: "Connect your database",
        body: "PostgreSQL, MySQL or MariaDB, best with a read-only login. Only admins see it until a role grants it.",
        action: "Connect",
      },
      skill: {
        title: "Teach it your domain",
        body: "A skill says what your tables and terms mean, and holds the questions whose answers you have verified.",
        action: "Write a skill",
      },
      role: {
        title: "Decide who sees what",
        body: "A role grants tables, hides or masks columns, and filters rows. Preview it before anyone holds it.",
        action: "Create a role",
      },
      colleagues: {
        title: "Bring in your colleagues",
        body: "Send each a one-time link, or set up single sign-on.",
        action: "Invite",
      },
      demo: {
        title: "Remove the demo",
        body: "When you no longer need the sample shop, so that nobody takes its figures for yours.",
        action: "Remove the demo",
      },
    },
    removeTitle: "Remove the demo?",
    removeBody:
      "Its data is deleted for good, with the demo roles that nobody holds, and its skills are turned off. What you made yourself stays, and so does the audit log.",
    keptRoles: "These demo roles are still in use, so they stay: {names}",
  },
  zh: {
    title: "开始使用",
    lead: "从演示数据出发，接入你自己的数据并邀请同事。每一步完成后会自动勾选。",
    progress: "已完成 {done, number} / {total, number}",
    done: "已完成",
    steps: {
      ask: {
        title: "提出第一个问题",
        body: "演示中的推荐问题都经过验证，即使还没有模型也能得到回答。",
        action: "打开对话",
      },
      model: {
        title: "选择模型",
        body: "使用内置模型，数据不离开本机；也可以使用你自己的密钥或服务器。",
        action: "选择模型",
      },
      source: {
        title: "连接你的数据库",
        body: "支持 PostgreSQL、MySQL 和 MariaDB，建议使用只读账号。授权给角色之前，只有管理员可见。",
        action: "连接",
      },
      skill: {
        title: "教它了解你的业务",
        body: "技能说明表和术语的含义，并保存答案已经过你验证的问题。",
        action: "编写技能",
      },
      role: {
        title: "决定谁能看到什么",
        body: "角色可以授权表、隐藏列或将其脱敏、过滤行，分配之前可先预览。",
        action: "创建角色",
      },
      colleagues: { title: "邀请同事", body: "给每个人发送一次性链接，或设置单点登录。", action: "邀请" },
      demo: { title: "移除演示", body: "不再需要示例商店时将其移除，以免有人把其中的数字当真。", action: "移除演示" },
    },
    removeTitle: "移除演示？",
    removeBody: "演示数据和无人使用的演示角色将被永久删除，演示技能将被停用。你自己创建的内容和审计日志都会保留。",
    keptRoles: "以下演示角色仍在使用，已保留：{names}",
  },
});
