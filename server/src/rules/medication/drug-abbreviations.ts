import { unitPattern } from "../../lexicon/units.js";
import { clauseAround, spanOf } from "../clause.js";
import { GAP, orderRule, readings } from "./orders.js";

export const drugAbbreviationRule = orderRule({
  id: "medication/drug-abbreviation",
  description: "A drug that is ordered by an abbreviation, such as MS, MSO4, MgSO4, HCT or MTX.",
  help: "Each has been taken for another drug. Write the name in full.",
  example: { wrong: "MSO4 4 mg IV", right: "Morphine sulfate 4 mg IV" },
  find: (text, { lexicon }) =>
    [...text.matchAll(ABBREVIATION)].flatMap((match) => {
      const [typed] = match;
      const key = typed.normalize("NFKC").replace(/[ -]/g, "").replace("04", "O4").toUpperCase();
      const { meanings, misreading, hasOtherSenses } = DRUGS[key];
      const span = spanOf(match);
      const { before, after } = clauseAround(text, span);
      const isDosed = DOSE_AFTER.test(after) || DOSE_BEFORE.test(before);
      const lastWord = /[a-z]*(?= ?$)/i.exec(before)![0];
      // "Diovan HCT" is a brand, and "for MS" a disease.
      const isOtherSense = lexicon.isDrug(lastWord) || (!DOSE_BEFORE.test(before) && BEFORE_DISEASE.test(lastWord));
      if (
        hasOtherSenses
          ? !isDosed || isOtherSense || /^ (?:Contin|IR)\b/i.test(after)
          : !isDosed && !isOrdered(before, after)
      )
        return [];
      // The name stands beside it already.
      if (before.endsWith("(") && after.startsWith(")")) return [];
      const names = before.trim() ? meanings : meanings.map((name) => name[0].toUpperCase() + name.slice(1));
      const risk = misreading ? `can be misread as ${misreading}` : `can mean ${meanings.join(" or ")}`;
      const space = /^\d/.test(after) ? " " : "";
      return { ...span, message: `"${typed}" ${risk}.`, suggestions: readings(...names.map((name) => name + space)) };
    }),
});

function isOrdered(before: string, after: string): boolean {
  return /\b(?:give|given|start|started|continue|hold|stop|IV)(?: on)? $/i.test(before) || ORDER_AFTER.test(after);
}

/** That these are misread is reported by the Joint Commission and the Institute for Safe Medication Practices. */
const DRUGS: Record<string, { meanings: string[]; misreading?: string; hasOtherSenses?: boolean }> = {
  MS: { meanings: ["morphine sulfate", "magnesium sulfate"], hasOtherSenses: true },
  MSO4: { meanings: ["morphine sulfate", "magnesium sulfate"] },
  MGSO4: { meanings: ["magnesium sulfate"], misreading: "morphine sulfate" },
  ZNSO4: { meanings: ["zinc sulfate"], misreading: "morphine sulfate" },
  APAP: { meanings: ["acetaminophen", "paracetamol"], misreading: "another drug", hasOtherSenses: true },
  ARAA: { meanings: ["vidarabine"], misreading: "cytarabine" },
  AZT: { meanings: ["zidovudine", "azathioprine", "azithromycin", "aztreonam"] },
  CPZ: { meanings: ["prochlorperazine", "chlorpromazine"] },
  DTO: { meanings: ["deodorized tincture of opium", "diluted tincture of opium"] },
  HCT: { meanings: ["hydrocortisone", "hydrochlorothiazide"], hasOtherSenses: true },
  HCTZ: { meanings: ["hydrochlorothiazide"], misreading: "hydrocortisone" },
  MTX: { meanings: ["methotrexate", "mitoxantrone"] },
  OXY: { meanings: ["oxycodone", "oxytocin"], hasOtherSenses: true },
  PTU: { meanings: ["propylthiouracil"], misreading: "mercaptopurine (Purinethol)" },
  TAC: { meanings: ["triamcinolone", "tacrolimus"], hasOtherSenses: true },
  TNK: { meanings: ["tenecteplase"], misreading: "tPA, which is alteplase" },
  TPA: { meanings: ["alteplase"], misreading: "tenecteplase or tranexamic acid", hasOtherSenses: true },
  TXA: { meanings: ["tranexamic acid"], misreading: "tPA, which is alteplase" },
};

const FORMULAS = "M(?:g ?)?S[O0][4₄]|Zn ?S[O0][4₄]|ARA[ -]A";
const ABBREVIATION = new RegExp(
  String.raw`\b(?:${FORMULAS}|${Object.keys(DRUGS)
    .filter((key) => !key.endsWith("4"))
    .join("|")})(?![a-z₄]|(?<!HCT|Z|X|P)\d)`,
  "gi",
);

const DOSE = String.raw`\.?\d[\d.,–/-]{0,9}${GAP}(?:${unitPattern(["mg", "mcg", "g", "meq", "mmol"])}\b(?!\/[dm]?l)|% (?:cream|ointment|lotion))`;
const DOSE_AFTER = new RegExp(String.raw`^:? ?(?:(?:IV|IM|PO|bolus|infusion|drip|at|to) ){0,2}${DOSE}`, "i");
const DOSE_BEFORE = new RegExp(String.raw`${DOSE} (?:(?:of|IV|IM|PO) ){0,2}$`, "i");
const ORDER_AFTER = /^ (?:IV|IM|PO|bolus|infusion|drip|gtt|daily|weekly|prn|for pain)\b/i;
const BEFORE_DISEASE = /^(?:for|of|in|has|remitting|progressive|relapsing|mild|moderate|severe)$/i;
