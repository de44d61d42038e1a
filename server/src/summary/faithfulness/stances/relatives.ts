import { RELATIVE } from "../kin.js";
import { anyOf, cue } from "../scope.js";
import { type Stance } from "./stance.js";

export const OF_A_RELATIVE: Stance = {
  cues: [
    cue(
      "clause",
      String.raw`(?<!(?:your|my|the|with|by|to) )${RELATIVE}(?: (?:both|also|who|recently|\w+ed))* (?:ha[sd]|have|died
      passed|lost|needed|underwent|suffer(?:s|ed)|developed|(?:was|is) (?:diagnosed|treated|being treated)|takes
      carries|with)(?! been \w+ing| noticed| brought| \w+ed\b| to )`,
    ),
    cue("phrase", `${RELATIVE}'s`),
    cue(
      "antecedent",
      `(?:that |which )?(?:your|his|her) ${RELATIVE} (?:had|has)(?= ?[.,;]| in | years)
      in (?:his|her|your|an?) ${RELATIVE}`,
    ),
    cue("sentence", "(?:family (?:history|hx)|fhx?)(?!,| and)"),
    cue("subject", String.raw`runs? in (?:the|his|her) family`),
  ],
  kept: anyOf(
    `${RELATIVE}|famil\\w+|relatives?|[mp]aternal|parental|inherit\\w+|hereditary|risks?|screen\\w*|contacts?|exposed
    no|not|without`,
  ),
  presuppositions: [],
  fault: (word) => `Gives the patient "${word}", which the text gives to someone else.`,
};
