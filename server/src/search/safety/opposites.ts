import { isNegation, SURE_NEGATING_PREFIX } from "../../lexicon/negations.js";
import { OPPOSITE_PARTS } from "../../lexicon/opposites.js";
import { tokensOf } from "./dosing-place.js";

/** Whether two words or phrases state opposite facts, between which only the patient's record can decide. */
export function areOpposites(one: string, other: string): boolean {
  const [first, second] = [one, other].map((text) => tokensOf(text.replaceAll("’", "'").replace(/\bnon-/gi, "non")));
  const [onlyFirst, onlySecond] = [without(first, second), without(second, first)];
  return [
    [onlyFirst, onlySecond],
    [onlySecond, onlyFirst],
  ].some(
    ([words, others]) =>
      (others.length === 0 && words.some(isNegation)) ||
      words.some((word) => others.some((each) => opposes(word, each))),
  );
}

function without(words: string[], others: string[]): string[] {
  return words.filter((word) => !others.includes(word));
}

function opposes(word: string, other: string): boolean {
  const sides = SIDES.get(word) ?? [];
  if (sides.some(([set, side]) => SIDES.get(other)?.some((each) => each[0] === set && each[1] !== side))) return true;
  if (word.replace(/n't$|not$/, "") === other || word.replace(/'t$/, "") === other) return true;
  if (word.replace(SURE_NEGATING_PREFIX, "") === other) return true;
  if (word.replace(NEGATING_PREFIX, "") === other) return true;
  const root = (text: string, prefix: string): string => text.slice(prefix.length, prefix.length + SHARED_LETTERS);
  return PREFIXES.some(
    ([own, opposite]) =>
      word.startsWith(own) &&
      other.startsWith(opposite) &&
      (ALWAYS_OPPOSITE.test(own) || root(word, own) === root(other, opposite)),
  );
}

/** The shorter parts, and `ile`/`ili`, mark words that are only spelt alike, as `affect` and `effect` are. */
const PREFIXES = [
  ...OPPOSITE_PARTS.filter((parts) => parts.every((part) => part.length > 2 && !/^(?:il.|uret.*)$/.test(part))),
  ..."tachy/brady uni/bi ipsi/contra over/under supra/sub ante/post ante/retro antero/postero antero/retro poly/olig dextro/levo"
    .split(" ")
    .map((pair) => pair.split("/")),
];
const ALWAYS_OPPOSITE = /^(?:hyper|tachy)$/;
/** Enough to tell one root from another, and few enough that `-emia` and `-aemia` or a noun and its adjective agree. */
const SHARED_LETTERS = 3;
/** Before a root of some length, so that `into` and `aside` are none. */
const NEGATING_PREFIX = /^(?:un|in|im|ir|il|dis|a)(?=.{3,}(?:al|ar|ic|ble|ive|ent|ant|ate|ete|ed|ous|ile)$)/;

/** Model-written. A line is one contrast. A slash parts its sides, and each side lists words that say the same. */
const CONTRASTS = `
  left / right / bilateral
  upper / lower
  anterior anteriorly ventral / posterior posteriorly dorsal
  superior superiorly / inferior inferiorly
  proximal proximally / distal distally
  medial medially / lateral laterally
  internal internally / external externally
  superficial / deep
  ascending / descending
  supine / prone
  palmar volar plantar / dorsal
  radial / ulnar
  varus / valgus
  afferent / efferent
  abduct abducts abducted abduction abductor / adduct adducts adducted adduction adductor
  flexion flexed flexor / extension extended extensor
  inversion inverted / eversion everted
  pronation pronated / supination supinated
  inspiration inspiratory inhale inhalation / expiration expiratory exhale exhalation
  intubate intubated intubation / extubate extubated extubation
  systolic systole / diastolic diastole
  arterial artery arteries / venous vein veins
  dilated dilation dilatation vasodilation mydriasis / constricted constriction vasoconstriction miosis
  acidosis acidotic acidemia acidaemia / alkalosis alkalotic alkalemia alkalaemia
  leukocytosis leucocytosis / leukopenia leucopenia
  thrombocytosis / thrombocytopenia
  neutrophilia / neutropenia
  ischemic ischaemic / hemorrhagic haemorrhagic
  agonist agonists / antagonist antagonists
  inducer induces / inhibitor inhibits
  positive / negative
  present presence / absent absence
  benign / malignant
  acute / chronic
  sensitive susceptible / resistant
  include included inclusion / exclude excluded exclusion
  high higher highest raised elevated / low lower lowest reduced depressed / normal
  above over / below under
  more greater / less fewer
  maximum / minimum
  increase increases increased increasing raise raises rise rises rose rising elevated / decrease decreases decreased decreasing reduce reduces reduced lower lowers lowered fall falls fell falling
  elevation / depression
  better improved improves improving / worse worsened worsens worsening deteriorated
  start started continue continued restart resume give take / stop stopped discontinue discontinued withhold hold avoid omit
  before / after
  with / without
  always / never
  safe / dangerous
  male / female`;

/** For each word, the contrasts that it is in, and on which side. */
const SIDES = new Map<string, [number, number][]>();
CONTRASTS.split("\n").forEach((line, set) =>
  line.split("/").forEach((words, side) => {
    for (const word of words.match(/\S+/g) ?? []) SIDES.set(word, [...(SIDES.get(word) ?? []), [set, side]]);
  }),
);
