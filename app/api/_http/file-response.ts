/** A reply that a browser saves under the name given. */
export function fileResponse(content: BodyInit, name: string, contentType: string): Response {
  const headers = { "content-type": contentType, "content-disposition": `attachment; filename="${name}"` };
  return new Response(content, { headers });
}
