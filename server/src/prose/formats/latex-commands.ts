/** What a command makes of its arguments. */
export interface Command {
  /** How many of the first arguments in braces are not prose. */
  skips: number;
  /**
   * `inline`: prose that may be part of a word. `heading`: a sentence of its own. `aside`: prose in parentheses.
   * `verbatim`: the arguments are printed but are not prose. `none`: nothing is printed.
   * `definition`: nothing is printed, and an argument may run over many paragraphs.
   */
  kind: "inline" | "heading" | "aside" | "verbatim" | "none" | "definition";
}

export function commandNamed(name: string): Command | undefined {
  return COMMANDS.get(name) ?? FAMILIES.find(([pattern]) => pattern.test(name))?.[1];
}

/** Environments whose whole body is code, maths or drawing. */
export const NOT_PROSE_ENVIRONMENT = new RegExp(
  "^(?:[BL]?[vV]erbatim|alltt|lstlisting|minted|comment|filecontents|thebibliography|algorithmic|tikzpicture|tikzcd|" +
    "picture|pspicture|axis|forest|equation|eqnarray|align|alignat|aligned|flalign|gather|multline|split|cases|" +
    "math|displaymath|array|[pbvBV]?matrix|dmath|IEEEeqnarray|Sinput|Soutput|CCSXML)\\*?$",
);

/** Environments whose arguments are all layout, even those that hold spaces. */
export const LAYOUT_ENVIRONMENT = /tab(?:ular|le|u$)|tblr|minipage|figure|multicols|column|list|adjust/;

const COMMANDS = new Map<string, Command>();

function define(kind: Command["kind"], skips: number, names: string): void {
  for (const name of names.split(" ")) COMMANDS.set(name, { kind, skips });
}

define("inline", 0, "emph textbf textit textsl textsc textsf textrm textup textmd textnormal text underline uline ul");
define("inline", 0, "hl sout mbox fbox makebox enquote textquote alert MakeUppercase MakeLowercase added deleted");
define("inline", 0, "centerline makecell thead shortstack hyperref noindent centering bf it em bfseries itshape");
define("inline", 0, "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge");
define("inline", 1, "textcolor colorbox href hyperlink hypertarget parbox raisebox rotatebox scalebox glslink");
define("inline", 2, "multicolumn multirow resizebox fcolorbox");
define("heading", 0, "part chapter section subsection subsubsection paragraph subparagraph title subtitle caption");
define("heading", 0, "subcaption subfloat frametitle framesubtitle abstract keywords blockquote addchap addsec");
define("heading", 1, "captionof acro");
define("heading", 2, "newacronym newabbreviation longnewglossaryentry addcontentsline");
define("aside", 0, "footnote footnotetext endnote thanks marginpar todo");
define(
  "verbatim",
  1,
  "texttt url nolinkurl path email doi num si unit ang ce ensuremath Sexpr textsuperscript textsubscript",
);
define("verbatim", 2, "SI qty numrange mintinline foreignlanguage");
define("verbatim", 3, "SIrange qtyrange");
define("none", 1, "label index input include includegraphics includepdf bibliography bibliographystyle addbibresource");
define("none", 1, "documentclass usepackage RequirePackage vspace hspace color pagestyle thispagestyle bibitem");
define("none", 1, "author affil affiliation address institute date graphicspath hyphenation lstinputlisting");
define("none", 2, "setlength addtolength setcounter addtocounter rule fontsize inputminted");
define("definition", 1, "geometry SweaveOpts SweaveInput");
define("definition", 2, "newcommand renewcommand providecommand DeclareMathOperator DeclareRobustCommand");
define("definition", 2, "newtheorem newcolumntype DeclareSIUnit");
define("definition", 3, "newenvironment renewenvironment NewDocumentCommand RenewDocumentCommand definecolor");

const FAMILIES: [RegExp, Command][] = [
  [/^text(?:spanish|french|german|italian|portuguese|dutch|latin)$/, { kind: "verbatim", skips: 1 }],
  [/cite/i, { kind: "none", skips: 1 }],
  [/ref$|^(?:gls|acr|ac[slfp]{0,2}$)/i, { kind: "verbatim", skips: 1 }],
  [/(?:setup|set|library|style)$/, { kind: "definition", skips: 1 }],
];
