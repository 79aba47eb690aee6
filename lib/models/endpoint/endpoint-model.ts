import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { ChatOpenAIResponses, type ClientOptions } from "@langchain/openai";
import { outboundFetch } from "@/lib/net/outbound-fetch";
import type { EndpointSettings } from "../model-settings";
import type { Prompt } from "../prompt";
import { dropsTools } from "./drops-tools";
import type { Habits } from "./habits";
import { TolerantCompletions } from "./tolerant-completions";

export type Endpoint = { settings: EndpointSettings; key?: string };

/** The LangChain model for one attempt at an OpenAI-compatible server. */
export function endpointModel(endpoint: Endpoint, habits: Habits, prompt: Prompt): BaseChatModel {
  const { model, extraFields, timeoutSeconds } = endpoint.settings;
  const fields = {
    model,
    // The client insists on a key. The real one is added to the request below.
    apiKey: "unused",
    maxRetries: 0,
    timeout: timeoutSeconds * 2000,
    configuration: connectionTo(endpoint, involvesTools(prompt)),
    modelKwargs: { ...requestFields(habits, prompt.maxTokens), ...inTermsOf(habits, extraFields) },
  };
  return habits.api === "responses"
    ? new ChatOpenAIResponses(fields)
    : new TolerantCompletions(fields, habits.reasoning);
}

function involvesTools({ tools, messages }: Prompt): boolean {
  return tools.length > 0 || messages.some(({ type }) => type === "tool");
}

function requestFields(habits: Habits, maxTokens: number): Record<string, unknown> {
  const fields: Record<string, unknown> = habits.temperature ? { temperature: 0 } : {};
  if (habits.api === "responses") {
    if (habits.limitField !== "none") fields.max_output_tokens = maxTokens;
    // Left alone, this API keeps every conversation on the provider's servers.
    return { ...fields, store: false, include: ["reasoning.encrypted_content"] };
  }
  if (habits.limitField !== "none") fields[habits.limitField] = maxTokens;
  if (habits.usageOption) fields.stream_options = { include_usage: true };
  return fields;
}

/** Setting `reasoning_effort` is a usual cause of the move to the Responses API, which spells it differently. */
function inTermsOf({ api }: Habits, extraFields: Record<string, unknown>): Record<string, unknown> {
  const { reasoning_effort: effort, ...others } = extraFields;
  return api === "responses" && effort ? { reasoning: { effort }, ...others } : extraFields;
}

function connectionTo({ settings, key }: Endpoint, sendsTools: boolean): ClientOptions {
  const url = new URL(settings.url);
  const isAzure =
    settings.provider === "azure" || /\.(openai|cognitiveservices|services\.ai)\.azure\./.test(url.hostname);
  const given = url.pathname.replace(/\/+$/, "").replace(/\/(chat\/completions|responses)$/, "");
  const path = given || (isAzure ? "/openai/v1" : "/v1");

  // Made anew, because the client's own headers take values from OPENAI_* variables.
  const headers: Record<string, string> = { "content-type": "application/json", "user-agent": "askwarden" };
  if (key && isAzure) headers["api-key"] = key;
  else if (key) headers.authorization = `Bearer ${key}`;

  const baseURL = url.origin + path;

  async function post(target: string | URL | Request, request?: RequestInit): Promise<Response> {
    const common = { headers, signal: request?.signal ?? undefined };
    const response = await outboundFetch(String(target), { ...common, method: "POST", body: String(request?.body) });
    if (!sendsTools || !(await dropsTools(response, baseURL, settings.model, common))) return response;
    await response.body?.cancel();
    return Response.json({ error: { message: "The chat template does not support tools." } }, { status: 400 });
  }

  return { baseURL, defaultQuery: Object.fromEntries(url.searchParams), logLevel: "off", fetch: post };
}
