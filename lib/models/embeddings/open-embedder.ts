import { config } from "@/lib/config";
import { AppError } from "@/lib/errors";
import type { DownloadOptions } from "../download";
import { builtInEmbedder } from "./built-in-embedder";
import type { Embedder } from "./embedder";
import { endpointEmbedder } from "./endpoint-embedder";

/** The embedding model that the settings name, downloaded first if need be. */
export async function openEmbedder(options: DownloadOptions): Promise<Embedder> {
  const { embeddings: model, embeddingsUrl: url, embeddingsKey: key, embeddingsDimensions: dimensions } = config();
  if (!model || /\.gguf$/i.test(model)) return builtInEmbedder(model, options);
  if (url) return endpointEmbedder({ model, url, key, dimensions });
  throw new AppError(
    "invalid",
    `ASKWARDEN_EMBEDDINGS names "${model}", which is not a .gguf file, and no address is set.`,
    "Set ASKWARDEN_EMBEDDINGS_URL or ASKWARDEN_MODEL_URL.",
  );
}
