/** Remote text as one segment of a URL's path. `encodeURIComponent` alone throws on a lone surrogate. */
export function pathSegment(text: string): string {
  return encodeURIComponent(text.toWellFormed());
}
