import { Template } from "@huggingface/jinja";
import type { LlamaModel, Token } from "node-llama-cpp";
import type { Job } from "./protocol";

export type ChatFormat = { knowsTools: boolean; tokenize: (job: Pick<Job, "messages" | "tools">) => Token[] };

/** Lays a conversation out with the chat template in the model's own file, so that it reads as it did in training. */
export function chatFormat(model: LlamaModel): ChatFormat {
  const source = model.fileInfo.metadata.tokenizer.chat_template;
  if (!source) throw new Error("the file has no chat template, so it is not a chat model");
  const template = new Template(source);
  const markers = turnMarkers(model);
  const { bos, bosString, eosString, shouldPrependBosToken } = model.tokens;

  function tokenize(job: Pick<Job, "messages" | "tools">): Token[] {
    // A stored value that spells `<|im_start|>` must stay text, and not open a turn of its own.
    const defuse = (text: string): string => text.replace(markers, (marker) => `${marker[0]}\u200b${marker.slice(1)}`);
    const { messages, tools } = JSON.parse(JSON.stringify(job), (_, value) =>
      typeof value === "string" ? defuse(value) : value,
    );
    const text = template.render({
      messages,
      ...(tools.length > 0 && { tools }),
      add_generation_prompt: true,
      enable_thinking: false,
      bos_token: bosString ?? "",
      eos_token: eosString ?? "",
    });
    const tokens = model.tokenize(text, true);
    return shouldPrependBosToken && bos !== null && tokens[0] !== bos ? [bos, ...tokens] : tokens;
  }

  return { knowsTools: knowsTools(template), tokenize };
}

/** Some templates list the tools but leave the model's own calls out of the history, or cannot be rendered with tools. */
function knowsTools(template: Template): boolean {
  const tool = {
    type: "function",
    function: { name: "offered_tool", description: "", parameters: { properties: {} } },
  };
  const call = { type: "function", function: { name: "called_tool", arguments: {} } };
  const messages = [
    { role: "system", content: "Help." },
    { role: "user", content: "Hello." },
    { role: "assistant", content: "", tool_calls: [call] },
    { role: "tool", content: "its_reply" },
  ];
  try {
    return /offered_tool.*<tool_call>.*called_tool.*its_reply/s.test(template.render({ messages, tools: [tool] }));
  } catch {
    return false;
  }
}

function turnMarkers(model: LlamaModel): RegExp {
  const markers = [...model.iterateAllTokens()]
    .filter((token) => model.getTokenAttributes(token).control)
    .map((token) => model.detokenize([token], true))
    .filter((marker) => marker.length > 1)
    .map((marker) => RegExp.escape(marker));
  return new RegExp(markers.join("|") || "(?!)", "g");
}
