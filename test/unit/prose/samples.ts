const r = String.raw;

/** By format and construct: text in which each word with "qq" is to be flagged if it is in «», and else is markup. */
export const SAMPLES = {
  plaintext: {
    "every word": "A «wordqq» and `«codeqq»`\n\n    «indentedqq» <«tagqq»>",
    "offsets after an emoji": "😀 👩‍⚕️ «aspqqrin»\nnext «qq»",
    "a soft hyphen from a word processor": "«hyper\u00ADtenqqsion» and «q\u200Bq»",
  },
  markdown: {
    citations: "Risk «fellqq» [@okqq2019stat, p. 4; see @qq:b] as @smqq2020 [-@qq] and @{qq.x} «saidqq».",
    "prose in a citation": "It fell [«seeqq» also @okqq2019, for the whole of the «argumentqq» there].",
    "LaTeX commands": r`With \gls{hfqq} had «dysqq», \emph{«realqq»} \newqq and \cite[qq]{qq} \textbf{5% «ofqq»}.`,
    "LaTeX environments": "\\begin{align}\naqq\n\n- bqq\n\\end{align}\n\n«afterqq»",
    "inline code": "Use `codeqq` and ``a ` qq`` «hereqq», `r meanqq(x)`.",
    "fenced code": "```{r labelqq, echo=FALSE}\ncodeqq\n\nmoreqq\n```\n«afterqq»\n~~~\nqq\n~~~",
    "captions among a chunk's options":
      '```{r aqq, fig.cap="One «capqq»"}\n#| label: fig-qq\n#| fig-cap: "Overall «survivqq» of `aqq`"\n#| tbl-cap: Plain «oneqq»\nplot(title = "aqq bqq")\n```',
    "a callout's title": '::: {.callout-qq title="A «titleqq»"}\n«textqq»\n:::',
    "a wiki's link": "See [[chest painqq|aqq]] «nowqq».",
    "another language": "[unoqq dos]{lang=es} «andqq»\n\n::: {lang=fr}\nunqq\n:::\n\n«afterqq»",
    "indented code": "«beforeqq»\n\n    codeqq\n\n«afterqq»",
    "code in a list": "1. «itemqq»\n\n   ```\n   codeqq\n\n   qq\n   ```\n\n    «continuedqq»\n\n   - «innerqq»",
    "inline maths": r`Here $x_{qq}$ and \(aqq\) but $5 «orqq» $10.`,
    "display maths": "$$\naqq\n- bqq\n$$ {#eq-qq}\n\n«afterqq» $$cqq$$",
    "front matter":
      '---\ntitle: "«Titleqq»"\nkeyqq: valueqq # qq\nauthor: Ann B Okqq\nabstract: |\n  «Textqq»: here\n\n  «moreqq»\nformat:\n  htmlqq:\n    tocqq: true\n---\n«bodyqq»',
    "TOML front matter": '+++\ntitle = "«Titleqq»"\ndraftqq = true\n+++\n«bodyqq»',
    "a rule that is no front matter": "---\n\n«Plainqq» text\n\n---\n«moreqq»",
    "front matter left open": "---\nkeyqq: 1\n\nThe «bodyqq» starts.",
    links:
      '[«textqq»](http://qq.org/qq "«titleqq»") [«refqq»][labelqq] <http://qq.org> [«sicqq»]\n\n[labelqq]: ./qq.md',
    images: "![«altqq»](figqq.png){#fig-qq width=50%}",
    "inline HTML": 'A <spanqq classqq="qq">«textqq»</spanqq> <img src="qq" alt="«altqq»"> <code>qq</code><!-- qq -->',
    "HTML blocks":
      '<div class="qq">\n«textqq»\n</div>\n\n<script>\nqq\n\nqq\n</script>\n\n<!--\nqq\n\nqq\n-->\n«afterqq»',
    footnotes: "A «noteqq»[^idqq] and^[«inlineqq»].\n\n[^idqq]: «Singleqq»\n\n    «secondqq» paragraph",
    "divs, spans and shortcodes": "::: {.callout-qq}\n[«textqq»]{.smallqq} {{< videoqq qq >}} :qq_face:\n:::",
    tables: "| «headqq» | b |\n|---|---|\n| `qq` | «cellqq» |",
    "headings and quotations": "# «Headqq» {#sec-qq}\n> «quoteqq»\n> - [ ] «taskqq»\n\n«Setextqq»\n===",
    "words split by markup": "«hyper**q**q» and *«q*q» and «q&#113;» and H~qq~O",
  },
  mdx: {
    "imports and exports": 'import { Aqq } from "./qq"\nexport const aqq = {\n  bqq: 1,\n\n  cqq: "}",\n}\n\n«afterqq»',
    JSX: '<Noteqq kindqq="aqq" data={{ aqq: [1] }} title="«Aqq» note">\n    «insideqq» {aqq > 1} «tooqq»\n</Noteqq>',
    "an expression over paragraphs": "{rowsqq.map((row) => (\n\n  aqq(row)\n\n))}\n\n«afterqq» {/* qq */}",
    Markdown: "# «Titleqq»\n\n`codeqq` and *«wordqq»*\n\n```js\naqq {\n```\n\n«afterqq»",
  },
  rsweave: {
    chunks: "«Aqq» word.\n<<labelqq, echo=FALSE>>=\nlibrary(xqq) # 5% qq\n\nplotqq(x$a)\n@\n«afterqq»",
    "inline code": r`It is \Sexpr{roundqq(a qq)} «hereqq». \SweaveOpts{concordanceqq=TRUE}`,
  },
  latex: {
    glossaries: r`\newglossaryentry{aqq}{name={bqq}, description={a «longqq» \emph{«oneqq»}}, sort=cqq} \DeclareAcronym{qq}{short=Qqq, long = «someqq» words} «afterqq»`,
    "another language": "\\begin{otherlanguage}{spanish}\nunoqq\n\ndosqq\n\\end{otherlanguage} «afterqq»",
    "options and arguments": "\\hypersetup{colorqq,pdftitle={xqq}}\n\\section{«Pnqqmonia»}\\label{sec:qq}",
    preamble: r`\documentclass[a4qq]{artqq}\usepackage[qq]{qq}\newcommand{\qq}[1][qq]{\qq{#1} qq qq}\def\aqq#1{qq qq} «aqq»`,
    "a definition over paragraphs": "\\newenvironment{qq}{\nqq {qq\n\nqq} qq\n}{qq\n\nqq}\n«afterqq»",
    comments: "«textqq» 5\\% «moreqq» % remarkqq\n«nextqq» \\iffalse qq\n\nqq \\fi «lastqq»",
    maths: r`$aqq$ «aqq» $$bqq$$ \(cqq\) \[dqq\] \$ «priceqq» \$ \begin{equation*}eqq\end{equation*}`,
    "a dollar left open": "costs $5 «eachqq»\n\n«nextqq» $xqq$",
    code: "\\verb|qq| \\verb+qq+ \\texttt{qq qq} \\begin{lstlisting}\nqq\n\n% qq\n\\end{lstlisting} «afterqq»",
    references: r`\citep[see qq][qq]{aqq, bqq} \ref{qq} \Cref{qq} \gls{qq}s \url{http://qq/%20qq} \href{qq}{«textqq»}`,
    "prose arguments": r`\caption[«shortqq»]{«longqq» \emph{«innerqq»}}\footnote{«noteqq»} \textcolor{redqq}{«textqq»}`,
    "unknown commands": r`\mineqq{keyqq}{two «wordsqq»} \otherqq[qq]{size=big qq} \large{«bigqq»}`,
    tables: r`\begin{tabular}[t]{l qq r}«aqq» & \multicolumn{2}{cqq}{«bqq»}\\[2qq]\end{tabular}`,
    lists: r`\begin{itemize}[noqq]\item «oneqq» \item[«termqq»] «twoqq»\end{itemize}`,
    "accents and hyphenation": r`«Sj\"oqq» «Sj\"{o}qq» «M\'{e}ni{\^e}qq» «q\-q» «Sj\o qq»`,
  },
  restructuredtext: {
    "titles and lists": "=====\n«Aqq»\n=====\n\n* «itemqq»\n#. «nextqq»\n\n:fieldqq: «valueqq»",
    "literal blocks": "«Exampleqq»::\n\n    codeqq\n\n      qq\n\n«afterqq»\n\n>>> qq()\nqq\n\n«lastqq»",
    directives:
      ".. code-block:: qq\n   :qq:\n\n   qq\n\n.. note:: «Thisqq»\n\n   «bodyqq»\n\n.. figure:: qq.png\n   :width: 5qq\n   :alt: «altqq»\n\n   «captionqq»",
    "comments and targets": ".. remarkqq\n   qq\n\n.. _labelqq: http://qq\n\n.. [1] «footnoteqq»\n\n«afterqq»",
    "inline markup":
      "``qq`` :math:`qq` :ref:`qq` :ref:`«titleqq» <qq>` `«linkqq» <http://qq>`_ |subqq| [CITqq]_ *«emqq»*",
    "words split by markup": "«hyper\\ **q**\\ q»",
  },
  asciidoc: {
    "header and attributes":
      "= «Titleqq»\n:tocqq: leftqq\n:description: «Aboutqq»\n\n[[idqq]]\n== «Sectionqq» {attrqq}",
    code: "[source,qq]\n----\nqq\n\nqq\n----\n«afterqq»\n\n[source]\nqq\n\n literalqq\n\n....\nqq\n....\n«lastqq»",
    comments: "// qq\n«textqq»\n////\nqq\n\nqq\n////\n«afterqq»",
    macros:
      "image::qq.png[«altqq»,200,alignqq=qq]\nhttps://qq.org[«textqq»] xref:qq[] stem:[qq] footnote:[«noteqq»] cite:[qq]",
    "inline markup": "`qq` +qq+ *«boldqq»* _«emqq»_ [.roleqq]#«markqq»# <<idqq,«textqq»>> <<idqq>> **«q**q»",
    "lists and tables": '* «oneqq»\n«termqq»:: «twoqq»\n\n[cols="1qq"]\n|===\n|«cellqq» 2+|«otherqq»\n|===',
    "an underlined heading": "«Titleqq»\n-------\n\n«bodyqq»",
  },
  typst: {
    statements:
      '#import "qq.typ": qq\n#set text(\n  font: "qq",\n\n  qq: 1)\n#let qq = 5\n= «Headqq» <labelqq>\n«textqq»',
    calls:
      '#figure(image("qq.png"), caption: [«Capqq» [«aqq»] #qq.qq], title: "«Titleqq»") «afterqq» #emph[«emqq»] @refqq.',
    "code and maths": "`qq` $qq$ «aqq»\n```qq\nqq\n\nqq\n```\n$ qq\n\nqq $ «bqq» \\$ «cqq»",
    comments: "«aqq» // qq\n/* qq\n\nqq */ https://example.org/a «bqq»",
    "control flow": "#if qq > 1 [«yesqq»] else [«noqq»] «afterqq» #{ let qq = 1 } «lastqq»",
    "words split by markup": "#strong[«hyperq]q» *«boldqq»*",
  },
  html: {
    "another language": '<div lang="es">unoqq <div>dosqq</div> <p lang="en">«oneqq»</p> tresqq</div> «afterqq»',
    "tags and attributes":
      '<!DOCTYPE qq><p class="qq"\n dataqq=qq title="«tipqq» &amp; «moreqq»">«textqq»</p><img alt=«altqq»>',
    code: "<script>qq <b>qq</b>\n\nqq</script><style>qq</style><pre>qq\n\n<b>qq</b></pre><code>qq</code> «afterqq»",
    comments: "<!-- qq\n\nqq --> «textqq» <svg/> «moreqq» <svg><text>qq</text></svg>",
    entities: "«Sj&ouml;qq» &«qq»; «q&shy;q»&nbsp;«aqq» AT&T «endqq» &",
    "words split by markup": "<b>«hyperq</b>q» <td>q</td><td>q</td> <a>q</a><a>q</a> q<br>q q<sup>q</sup>",
    "a closing tag and a declaration over paragraphs": "<!DOCTYPE qq\n\nqq><pqq>«aqq»</pqq\n\n qq> «bqq»",
    "a tag over paragraphs": '<a href="qq\n\nqq"\n\n classqq>«textqq»</a>',
  },
  "git-commit": {
    message: "fix(scopeqq): «subjectqq»\n\nThe «bodyqq» of `codeqq`.\n\nSigned-off-by: Ann Okqq\n# Commentqq",
  },
};

/** Samples whose last construct runs to the end of the document. */
export const OPEN_ENDED_SAMPLES = {
  "git-commit": "«aqq»\n# ------------------------ >8 ------------------------\ndiff qq\n\n+qq",
  markdown: "«aqq»\n\n```\nqq\n\nqq",
  html: "«aqq» <!-- qq\n\nqq",
  latex: "«aqq» \\begin{verbatim}\nqq\n\nqq",
};
