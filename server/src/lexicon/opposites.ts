/** Parts of words that turn a word into its opposite, or into something that is easily taken for it. */
export const OPPOSITE_PARTS = (
  "hyper/hypo inter/intra intra/extra micro/macro milli/micro pre/post pre/peri ante/anti endo/exo supra/infra " +
  "ab/ad af/ef in/de in/ex in/e uni/bi ile/ili ureter/urethr"
)
  .split(" ")
  .map((pair) => pair.split("/"))
  .flatMap(([one, other]) => [
    [one, other],
    [other, one],
  ]);
