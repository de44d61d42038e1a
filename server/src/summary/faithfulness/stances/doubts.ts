import { anyOf, cue } from "../scope.js";
import { BE, HAVING, NEGATIVE, UNSURE, type Stance } from "./stance.js";

export const DOUBTED: Stance = {
  cues: [
    cue(
      "phrase",
      String.raw`(?<!(?:\w as|if|where|when|not) (?<!ed as ))possible(?! to| for)|possibly|probabl[ey]
      (?<!(?:more|less|as) )likely(?! to)|presum(?:ed|ably|ptive)|perhaps|maybe
      suspect(?:s|ed)?|suspici(?:ous|on) (?:for|of)|(?:concern(?:s|ing)?|worrisome|worrying) for
      (?:concerned|worried|anxious) (?:for|about)(?! (?:his|her|your|my|the) )
      (?:raises?|raising) (?:the )?(?:suspicion|concern)|suggestive of
      (?:possibility|question) of|query|questionable|r/o|(?<!(?:to|not) )favou?r(?:s|ed|ing)?(?= an? )
      (?:to|not|please) (?:\w+ly )?(?:rule out|exclude)|^rule out|(?:working|provisional) diagnosis (?:of|is)
      (?:may|might|could) (?:well |also |still )?(?:be(?! \w+ed\b)|have|represent|reflect|indicate|mean|need|require
      benefit from)
      (?:(?<!(?:i|we) )thinks?|wonder(?:s|ing)? (?:if|whether)|(?:worried|concerned|afraid|fears?)(?: that)?) (?:it
      this|i|s?he|you) (?:is|has|have)`,
    ),
    { reach: "phrase", pattern: /(?<=^|[ :(])\?(?=[a-z])/g },
    cue("list", "differentials?(?: diagnos[ie]s)?(?: includes?| is| are)?"),
    cue("clause", "(?:may|might)(?! be| have| not| \\d)(?<!(?:in|of|on|since|you|s?he|last|\\d) may)"),
    cue("lead", "until (?:proven?|proved|shown) otherwise"),
    cue(
      "sentence",
      "(?:unclear|uncertain|unknown|not (?:yet )?(?:known|clear|sure|certain)|to be seen) (?:whether|if)",
    ),
    cue(
      "subject",
      String.raw`${BE}{1,4}(?:suspected|queried|possible|probable|likely(?! to| \w)|favou?red|a (?:possibility|concern
      consideration)|(?:in|on) the differential|unconfirmed|unproven|uncertain|immature|inconclusive)
      (?:can|could|is|are|has|have) not (?:yet )?(?:be |been )?(?:\w+ly )?(?:excluded|ruled out|confirmed)
      (?:must|should|needs? to) be (?:excluded|ruled out)`,
    ),
  ],
  kept: anyOf(`${UNSURE}|no|not|rather than|instead of|attributed`),
  presuppositions: HAVING,
  fault: (word) => `States "${word}" as a fact, where the text is unsure of it.`,
};

export const SUPPOSED: Stance = {
  cues: [
    cue(
      "phrase",
      String.raw`consider(?:ing)?|(?:at|small|the) risk of|(?:discussed|offered) (?:the )?(?:option|possibility) of
      thinking (?:of|about)`,
    ),
    cue(
      "list",
      String.raw`(?:watch|look out|monitor|return|call|come (?:back|in))(?: \w+){0,3} for|in case of|in the event of
      (?:er|ed|911|999|a&e) for|let (?:me|us) know (?:about|of)|report any
      (?:counsell?ed|warned) (?:\w+ ){1,3}(?:of|about)`,
    ),
    cue(
      "clause",
      String.raw`(?<!(?:as|even|see|know|ask|asked|wonder|wondering|sure|me|grateful|determine|test|assess|evaluate
      examine|investigate|out) )if|whether (?=(?:s?he|you|this|it|there) )\w+|unless|should (?:s?he|you|they) develop`,
    ),
    cue("clause", "(?<=^if [^,]{1,80}, (?:we|i|s?he) )(?:will|would)"),
    cue(
      "subject",
      `(?:(?:may|might|could|can) |${BE}){1,4}(?:considered|discussed at|an option)(?! to| \\w+(?:al|ive|ant|ed)\\b)`,
    ),
  ],
  kept: anyOf(
    `${UNSURE}|when|should|watch\\w*|monitor\\w*|return\\w*|call\\w*|seek\\w*|warn\\w*|for|depend\\w*|otherwise|or
    prevent\\w*|${NEGATIVE}`,
  ),
  presuppositions: [],
  fault: (word) => `States "${word}" as a fact, where the text only supposes it.`,
};
