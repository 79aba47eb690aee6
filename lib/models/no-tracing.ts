/**
 * LangChain sends prompts to LangSmith, or prints them, whenever certain variables are set, and it reads them on every
 * call. They may well be set for some other program, so they are taken out of this process.
 */
export function turnOffTracing(): void {
  for (const name of Object.keys(process.env)) {
    if (/^(LANGCHAIN_|LANGSMITH_|LC_OUTPUT_VERSION$)/i.test(name)) delete process.env[name];
  }
}
