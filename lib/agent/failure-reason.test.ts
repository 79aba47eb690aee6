import { expect, test } from "vitest";
import { AppError } from "@/lib/errors";
import { contextOverflow } from "@/lib/models/context-size";
import { failureOf } from "@/lib/models/endpoint/failure";
import { loginLacksAccess, queryFailed, timedOut } from "@/lib/sources/failures";
import { reasonOf } from "./failure-reason";

const settings = { provider: "other", model: "m1" };
const ofStatus = (status?: number) =>
  failureOf(Object.assign(new Error("it went wrong"), { status }), { settings }).error;
const refusal = (rule: string) => Object.assign(new AppError("refused", "Some words in English."), { rule });

test.each([
  [ofStatus(), "无法连接模型 m1"],
  [ofStatus(302), "重定向"],
  [ofStatus(400), "拒绝了请求（400）"],
  [ofStatus(401), "密钥"],
  [ofStatus(402), "额度"],
  [ofStatus(404), "找不到模型 m1"],
  [ofStatus(429), "过于频繁（429）"],
  [ofStatus(503), "（503）"],
  [contextOverflow(settings, 4096), "4096"],
  [timedOut(5000), "5 秒"],
  [loginLacksAccess(), "不允许读取"],
  [refusal("syntax"), "语法"],
  [refusal("fan-out"), "重复"],
  [refusal("a-later-rule"), "被拒绝"],
  [new AppError("unavailable", "Some words in English."), "不可用"],
])("%s is told in Chinese", (error, words) => {
  expect(reasonOf(error, "zh")).toContain(words);
  expect(reasonOf(error, "zh")).not.toMatch(/[a-z]{3}/);
  expect(reasonOf(error, "en")).toBe(error.message);
});

test("a database's own words are quoted", () => {
  expect(reasonOf(queryFailed("division by zero"), "zh")).toBe("数据库报错：“division by zero”");
});
