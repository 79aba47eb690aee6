import { type BaseMessage, HumanMessage, SystemMessage, ToolMessage } from "@langchain/core/messages";
import { afterAll, beforeEach } from "vitest";
import { z } from "zod";
import { type ChatReply, type ChatRequest, chat } from "@/lib/models/chat";
import { routingKey } from "@/lib/models/model-list";
import { encrypt } from "@/lib/store/encryption";
import { writeSetting } from "@/lib/store/settings";
import { store } from "@/lib/store/store";
import { type ScriptedModel, startScriptedModel } from "./scripted-model";
import { withStore } from "./store";

export const key = "sk-very-secret-key";
export const actor = { email: "asker@example.com", role: { name: "staff" } };

const tools = [{ name: "run_sql", description: "Runs SQL", schema: z.object({ sql: z.string() }) }];
const question = [new SystemMessage("Be brief."), new HumanMessage("How many boats?")];
let url = "";
let count = 0;

/** Gives a test file a store and a scripted server, which each test meets as a model it knows nothing about. */
export async function withModel(): Promise<ScriptedModel> {
  const server = await startScriptedModel();
  url = server.url;
  withStore();
  beforeEach(async () => {
    await use();
  });
  afterAll(() => server.stop());
  return server;
}

/** Makes the scripted server the default model, under a new name, which it returns. */
export async function use(settings = {}, routing = {}): Promise<string> {
  const name = `team-main-${++count}`;
  const data = { name, key: encrypt(key), settings: { provider: "other", model: name, url, ...settings } };
  await store().model.create({ data });
  await writeSetting(routingKey, { defaultModel: name, ...routing });
  return name;
}

export function ask(request: Partial<ChatRequest> = {}): Promise<ChatReply> {
  return chat({ actor, purpose: "sql", messages: question, tools, ...request });
}

/** Asks once, and gives the history with the reply's tool call answered. */
export async function afterCall(): Promise<BaseMessage[]> {
  const { message, toolCalls } = await ask();
  return [...question, message, new ToolMessage({ content: "7", tool_call_id: toolCalls[0]?.id ?? "" })];
}

export function delta(fields: object, finishReason?: string): object {
  return { choices: [{ index: 0, delta: fields, finish_reason: finishReason }] };
}
