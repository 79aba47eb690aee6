export type Passage = {
  id: string;
  collection: string;
  document: string;
  title?: string;
  date?: string;
  page?: number;
  heading?: string;
  text: string;
};

export async function collectionsFor(_actor: unknown): Promise<{ name: string; description?: string }[]> {
  return [];
}

export async function searchPassages(_search: unknown): Promise<Passage[]> {
  return [];
}
