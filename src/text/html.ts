/** Told by the body alone: pages are served as JSON, and cards as text/html. */
export function looksLikeHtml(text: string): boolean {
  return /^\s*<(?:!doctype html|!--|html|head|body|meta|script|div|title|h1|p\b|pre\b|\?xml[^>]{0,100}>\s*<(?:!doctype )?html)/i.test(
    text.slice(0, 1024),
  );
}

/** What a body says to a person: a page's title, or else the text itself. */
export function gist(text: string): string {
  if (!looksLikeHtml(text)) return text;
  const inside = (tag: string) => new RegExp(`<${tag}[^<>]*>([^<]+)`, 'i').exec(text)?.[1];
  return inside('pre') ?? inside('title') ?? inside('h1') ?? '';
}
