/** Documents and templates, with macros or without. They are all one format. */
const EXTENSION = /\.(?:docx|docm|dotx|dotm)$/i;

export function hasWordExtension(path: string): boolean {
  return EXTENSION.test(path);
}

/** Where a review goes unless it is told otherwise. */
export function reviewPathFor(path: string): string {
  return hasWordExtension(path) ? path.replace(EXTENSION, ".reviewed$&") : `${path}.reviewed.docx`;
}
