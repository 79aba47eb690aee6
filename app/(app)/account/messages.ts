import { defineMessages } from "@/app/_i18n/define-messages";

export const accountMessages = defineMessages({
  en: {
    title: "Account",
    lead: "{email}, with the role {role}.",
    password: "Password",
    passwordLead: "Changing it signs you out everywhere else.",
    current: "Current password",
    wrong: "The current password is wrong.",
    change: "Change password",
    changed: "Password changed",
    managed: "You sign in through your company’s provider, which keeps your password.",
    tokens: "API tokens",
    tokensLead: "For scripts and the command line. A token acts as you, and can see only what you can.",
  },
  zh: {
    title: "账号",
    lead: "{email}，角色为 {role}。",
    password: "密码",
    passwordLead: "修改密码后，其他设备上的登录将失效。",
    current: "当前密码",
    wrong: "当前密码不正确。",
    change: "修改密码",
    changed: "密码已修改",
    managed: "你通过公司的身份提供方登录，密码由其管理。",
    tokens: "API 令牌",
    tokensLead: "供脚本和命令行使用。令牌以你的身份行事，只能看到你能看到的内容。",
  },
});
