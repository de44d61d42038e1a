/** Commands that stand for a character or two. */
export const SYMBOLS = new Map(
  (
    "ss ß,o ø,O Ø,ae æ,AE Æ,oe œ,OE Œ,aa å,AA Å,l ł,L Ł,i i,j j,ldots …,dots …,textendash –,textemdash —," +
    "textquoteright ’,textquotesingle ',textdegree °,degree °,circ °,textmu µ,micro µ,textpm ±,pm ±,times ×," +
    "texttimes ×,cdot ·,le ≤,leq ≤,ge ≥,geq ≥,ne ≠,neq ≠,approx ≈,sim ~,lt <,gt >,textless <,textgreater >," +
    "textasciitilde ~,textasciicircum ^,textbar |,textbackslash \\," +
    "percent %,per /,slash /,alpha α,beta β,gamma γ,delta δ,Delta Δ,kappa κ,mu μ,sigma σ,chi χ,LaTeX LaTeX,TeX TeX"
  )
    .split(",")
    .map((entry) => entry.split(" ") as [string, string]),
);

/** The combining character of each accent command. */
export const ACCENTS = new Map(
  Object.entries({
    "`": "\u0300",
    "'": "\u0301",
    "^": "\u0302",
    "~": "\u0303",
    "=": "\u0304",
    u: "\u0306",
    ".": "\u0307",
    '"': "\u0308",
    r: "\u030A",
    H: "\u030B",
    v: "\u030C",
    c: "\u0327",
    k: "\u0328",
  }),
);

/** Maths or a quantity, near enough to what is printed for a summary to keep its numbers: `p \le 0.05` is `p ≤ 0.05`. */
export function readableMaths(source: string): string {
  return source
    .replace(/\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}/g, "$1/$2")
    .replace(/\\(?:text|mathrm|mathit|mathbf|left|right)\b/g, "")
    .replace(/\\[,;: ]|~|\}\{/g, " ")
    .replace(/\\([a-zA-Z]+)/g, (_, name: string) => SYMBOLS.get(name) ?? name)
    .replace(/[\\{}]/g, "")
    .trim();
}
