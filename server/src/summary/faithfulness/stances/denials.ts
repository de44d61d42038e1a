import { anyOf, cue } from "../scope.js";
import { BE, ENDED, HAVING, IN_USE, NEGATIVE, TAKING, UNSURE, type Stance } from "./stance.js";

export const REJECTED: Stance = {
  cues: [
    cue(
      "phrase",
      String.raw`declin(?:ed|es)(?! by| from| to \d| in | over| signif)|refus(?:ed|es)
      cancell?ed(?= the| his| her| your)|avoid(?:ing)?|(?:not|no longer) (?:need|require|recommend|advise|want|favou?r
      see|think (?:it|this) is)|(?:advis\w+|decided|recommend\w*|argues?) against|instead of|rather than
      (?<!(?:to|not) )(?:ruled|rules|ruling) out|(?<!(?:was|were|is|are|be|been|not|we|ly) )exclud(?:es|ed
      ing)(?! from| by| on)|(?:studies|tests|results|findings) exclude|not (?:a candidate|suitable|fit|eligible) for
      no (?:need|indication|role|reason|case|place|target) (?:for|to)|(?:i|we) doubt
      (?:outside the window|too (?:frail|unwell)|ineligible|unfit) for`,
    ),
    cue(
      "subject",
      String.raw`${BE}{0,4}(?:\w+ly )?(?:not|no longer) ${BE}{0,4}(?:\w+ly )?(?:appropriate|indicated|needed|necessary
      required|recommended|advised|suitable|possible|an option|given|started|done|performed|seen|found|present
      identified|detected|tolerated|warranted|offered|prescribed|used)
      (?<!not (?:yet )?|(?:must|should|to) )${BE}{1,4}(?<!not (?:yet )?(?:be |been ))(?:ruled out|excluded)
      (?<!(?:not|be|been|ly) )(?:ruled out|excluded)(?= ?[.,;]| by| on|$)
      ${BE}{0,4}(?:unlikely|contraindicated|inappropriate|unsuitable|unnecessary|ineffective|useless|cancell?ed|deferred
      postponed|abandoned|avoided)|(?:would|will) not (?:help|work|be enough|change)|${BE}{1,4}(?:declined|refused)`,
    ),
  ],
  kept: anyOf(`${NEGATIVE}|${ENDED}|${UNSURE}|than`),
  presuppositions: [...HAVING, ...TAKING],
  fault: (word) => `States "${word}", which the text rules out.`,
};

export const DENIED: Stance = {
  cues: [
    cue("list", String.raw`(?:denies|denied|negative for|no(?= [^,]{1,60}(?:,[^,]{1,30}){0,8},? (?:or|nor) ))`),
    cue(
      "list",
      String.raw`not (?:\w+ ){1,2}like(?: the)?|not (?:show|reveal|find|demonstrate|report|develop|suggest|support
      feel)|nothing (?:\w+ing|to suggest)`,
    ),
    cue(
      "lead",
      String.raw`(?<=(?:tests?|testing|screen|screening|serology|cultures?|swabs?|pcr
      work-?up)\b[^,;]{0,50})${BE}{1,4}(?:all |both )?negative(?! for)|${BE}{1,4}absent`,
    ),
    cue(
      "phrase",
      String.raw`no(?! longer| more| less| better| \w+er than| (?:\w+ )?(?:meds|medic\w+|pills|tablets) (?:since
      left))|without|(?:not|never) (?:have|had|has|been|on|taking|take|taken)|(?<=, |(?:is|am|i'm|im
      was) )not(?! only| sure)`,
    ),
  ],
  kept: anyOf(
    `${NEGATIVE}|${UNSURE}|${ENDED}|similar\\w*|same|comparabl[ey]|equal\\w*|safe\\w*|tolerat\\w+|un\\w+|little|few
    prevent\\w*`,
  ),
  contraries: [
    cue(
      "list",
      `has|have|had|with|reports?|reported|shows?|showed|found|reveal(?:s|ed)|contains?|developed|confirm(?:s|ed)
      diagnosis is|there (?:is|was|are|were)|needs?|requir(?:es|ed)|positive for`,
    ),
    cue("subject", `${BE}{1,4}(?:present|seen|found|noted|identified|given)`),
  ],
  presuppositions: HAVING,
  fault: (word) => `Loses the text's negation of "${word}".`,
};

export const ALLERGEN: Stance = {
  cues: [
    cue("list", "(?<!not )(?:allerg(?:ic|y|ies)|intoleran(?:t|ce)|anaphylaxis) (?:to|of)|allergies(?=:)"),
    cue("subject", "allerg(?:y|ic)(?! to)"),
  ],
  kept: anyOf(NEGATIVE),
  contraries: [...IN_USE, cue("phrase", "(?:treated with|given|received|prescribed)")],
  presuppositions: TAKING,
  isFinal: true,
  fault: (word) => `Has "${word}" in use, where the text gives it as an allergy.`,
};
