import { Minimatch } from "minimatch";

/**
 * Tests a relative path, parted by `/`. A glob that matches a folder matches all that is in it. One with no `/` before
 * its end matches at any depth, and one that starts with `!` takes back what those before it matched. An accent
 * matches however it is stored, since macOS may store it as a separate mark.
 */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const patterns = globs.map((glob) => {
    const isNegated = /^!(?!\()/.test(glob);
    const body = glob
      .normalize()
      .slice(isNegated ? 1 : 0)
      .replace(/\/+$/, "");
    const anchored = body.includes("/") ? body.replace(/^\.?\//, "") : `**/${body}`;
    return { isNegated, forms: [anchored, `${anchored}/**`].map((form) => new Minimatch(form, OPTIONS)) };
  });
  return (path) =>
    patterns.findLast(({ forms }) => forms.some((form) => form.match(path.normalize())))?.isNegated === false;
}

const OPTIONS = { dot: true, nonegate: true, nocomment: true, braceExpandMax: 1000 };
