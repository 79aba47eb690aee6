export type { Asker } from "@/lib/models/embeddings/embedder";
