export type Shape = "lower" | "capitalised" | "upper" | "mixed";

export function shapeOf(word: string): Shape {
  const rest = word.slice(1);
  if (rest === rest.toLowerCase()) return word === word.toLowerCase() ? "lower" : "capitalised";
  return word === word.toUpperCase() ? "upper" : "mixed";
}

/** A suggestion, which may have capitals of its own, in the case of the word that it replaces. */
export function inCaseOf(typed: string, suggestion: string): string {
  const shape = shapeOf(typed.split(/\s/)[0]);
  if (shape === "upper") return suggestion.toUpperCase();
  const hasOwnCapitals = shapeOf(suggestion.split(" ")[0]) !== "lower";
  return shape === "lower" || hasOwnCapitals ? suggestion : suggestion[0].toUpperCase() + suggestion.slice(1);
}
