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

/** Endings that name different procedures, findings or things on one root. Any two of a set are easily confused. */
export const CONTRASTING_ENDINGS = (
  "otomy/ostomy/ectomy/oscopy itis/osis/iasis phagia/phasia/plasia/plegia/praxia phagic/phasic/plastic/plegic " +
  "trophic/tropic trophy/tropy/tropia rrhagia/rrhaphy/rrhea/rrhoea emia/uria blast/clast blastic/clastic/plastic " +
  "philia/phobia philic/phobic ase/ose ate/ite/ide ane/ene/yne"
)
  .split(" ")
  .map((set) => set.split("/"));
