/** Both the collection's page and, under /api/v1, the list of its documents. */
export function collectionPath(collection: string): string {
  return `/documents/${encodeURIComponent(collection)}`;
}

export function documentPath(collection: string, name: string): string {
  return `${collectionPath(collection)}/${encodeURIComponent(name)}`;
}

export function settingsPath(collection: string): string {
  return `/collections/${encodeURIComponent(collection)}`;
}
