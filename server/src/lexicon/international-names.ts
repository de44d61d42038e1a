/** International drug names are written with `f`, `t` and `i` where English has `ph`, `th` and `y`. */
export function inInternationalSpelling(name: string): string {
  return name.replaceAll("ph", "f").replaceAll("th", "t").replaceAll("y", "i");
}
