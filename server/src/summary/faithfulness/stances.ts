import { RELATIVE } from "./kin.js";
import { anyOf, type Cue, cue } from "./scope.js";

/** A way for a text to name something without saying that it is so. */
export interface Stance {
  /** What puts a word of the text under it. These are narrow, since a wrong one drops a true summary. */
  cues: Cue[];
  /** What shows that a summary has kept it. These are wide, for the same reason. */
  kept: RegExp;
  /** What a statement must say of the word to go against it. With none, naming the word is enough. */
  contraries?: Cue[];
  /** The same for a question, which goes against it only by taking something for granted. */
  presuppositions: Cue[];
  /** Whether it overrules what the text said earlier, as stopping a drug does. */
  isFinal?: boolean;
  fault(word: string): string;
}

const BE = String.raw`(?:(?:is|are|was|were|has|have|had|been|be|being|will|should|must|now|also|then|therefore|still|remains?|seems?|appears?|felt|thought|considered|deemed|to|very|permanently|temporarily|most|highly|strongly|since) )`;

const HAVING = [
  cue(
    "phrase",
    `my|(?<!(?:do|could|can|might|may|should|will|would|whether|know if|tell if) )i (?:have|am)(?! to| at| a candidate)
    (?:someone|people|person|patients?) with`,
  ),
];
const TAKING = [cue("list", "(?:while|when|if|since) (?:i am |i'm )?(?:on|taking|using)|(?:keep|continue) (?:taking|using)")];

const NEGATIVE = String.raw`no|not|non\w*|never|neither|nor|none|without|negative|absen\w+|free|den(?:y|ie[sd])|unable|fail\w*|lack\w*
  unlikely|rul\w+ out|exclu\w+|instead|rather|declin\w+|refus\w+|avoid\w*|against|contraindicat\w+|allerg\w+|intoleran\w+
  unsuitable|inappropriate|unnecessary|ineffective|cancel\w+|defer\w*|postpon\w+|withh[eo]ld\w*|normal|clear|only|unchanged`;
const ENDED = String.raw`stop\w*|discontinu\w+|h[eo]ld\w*|withh[eo]ld\w*|paus\w+|withdr[ae]w(?!al)\w*|off|replac\w+
  suspend\w*|skip\w*|omit\w*|ceas\w+|quit\w*|wean\w*|taper\w*|resol\w+|settl\w+|previous\w*|former\w*|until`;
const UNSURE = String.raw`possibl[ey]|possibilit\w+|probabl[ey]|(?:un)?likely|suspect\w*|suspici\w+|presum\w+|concern\w*|worr\w+|fear\w*
  may|might|could|can|would|perhaps|maybe|suggest\w*|consistent|compatible|keeping|favou?r\w*|think\w*|thought|believ\w+|felt
  suspects|appear\w*|seem\w*|apparent\w*|potential\w*|consider\w*|question\w*|query|whether|if|unless|risks?|exclu\w+|rul\w+ out|differential
  uncertain|unclear|unconfirmed|indeterminate|equivocal|provisional|working|pending|await\w*|(?:assess|evaluat|investigat|test|check|look)\w* for
  points?|pointing|hint\w*|trend\w*|tend\w*|option\w*|discuss\w*|offer\w*|in case|chance`;
const TO_COME = String.raw`will|shall|would|should|must|may|might|can|could|plan\w*|schedul\w+|book\w*|listed|await\w*|pending|due
  to be|to have|need\w*|requir\w+|recommend\w*|advi[sc]\w+|arrang\w+|order\w*|request\w*|refer(?:red)?|offered|consider\w*
  discuss\w*|propos\w+|if|agreed|consent\w*|asked|told`;

const DOUBTED: Stance = {
  cues: [
    cue(
      "phrase",
      String.raw`(?<!(?:\w as|if|where|when|not) (?<!ed as ))possible(?! to| for)|possibly|probabl[ey]|(?<!(?:more|less|as) )likely(?! to)|presum(?:ed|ably|ptive)|perhaps|maybe
      suspect(?:s|ed)?|suspici(?:ous|on) (?:for|of)|(?:concern(?:s|ing)?|worrisome|worrying) for|(?:concerned|worried|anxious) (?:for|about)(?! (?:his|her|your|my|the) )|(?:raises?|raising) (?:the )?(?:suspicion|concern)|suggestive of
      (?:possibility|question) of|query|questionable|r/o|(?<!(?:to|not) )favou?r(?:s|ed|ing)?(?= an? )
      (?:to|not|please) (?:\w+ly )?(?:rule out|exclude)|^rule out|(?:working|provisional) diagnosis (?:of|is)
      (?:may|might|could) (?:well |also |still )?(?:be(?! \w+ed\b)|have|represent|reflect|indicate|mean|need|require|benefit from)
      (?:(?<!(?:i|we) )thinks?|wonder(?:s|ing)? (?:if|whether)|(?:worried|concerned|afraid|fears?)(?: that)?) (?:it|this|i|s?he|you) (?:is|has|have)`,
    ),
    { reach: "phrase", pattern: /(?<=^|[ :(])\?(?=[a-z])/g },
    cue("list", "differentials?(?: diagnos[ie]s)?(?: includes?| is| are)?"),
    cue("clause", "(?:may|might)(?! be| have| not| \\d)(?<!(?:in|of|on|since|you|s?he|last|\\d) may)"),
    cue("lead", "until (?:proven?|proved|shown) otherwise"),
    cue("sentence", "(?:unclear|uncertain|unknown|not (?:yet )?(?:known|clear|sure|certain)|to be seen) (?:whether|if)"),
    cue(
      "subject",
      String.raw`${BE}+(?:suspected|queried|possible|probable|likely(?! to| \w)|favou?red|a (?:possibility|concern|consideration)|(?:in|on) the differential|unconfirmed|unproven)
      (?:can|could|is|are|has|have) not (?:yet )?(?:be |been )?(?:\w+ly )?(?:excluded|ruled out|confirmed)|(?:must|should|needs? to) be (?:excluded|ruled out)`,
    ),
  ],
  kept: anyOf(`${UNSURE}|no|not|rather than|instead of|attributed`),
  presuppositions: HAVING,
  fault: (word) => `States "${word}" as a fact, where the text is unsure of it.`,
};

const SUPPOSED: Stance = {
  cues: [
    cue("phrase", String.raw`consider(?:ing)?|(?:at|small|the) risk of|(?:discussed|offered) (?:the )?(?:option|possibility) of|thinking (?:of|about)`),
    cue("list", "(?:watch|look out|monitor|return|call|come (?:back|in))(?: \\w+){0,3} for|in case of|in the event of|(?:er|ed|911|999|a&e) for|let (?:me|us) know (?:about|of)|report any|(?:counsell?ed|warned) (?:\\w+ ){1,3}(?:of|about)"),
    cue("clause", "(?<!(?:as|even|see|know|ask|asked|wonder|wondering|sure|me|grateful|determine|test|assess|evaluate|examine|investigate|out) )if|whether (?=(?:s?he|you|this|it|there) )\\w+|unless|should (?:s?he|you|they) develop"),
    cue("clause", "(?<=^if [^,]{1,80}, (?:we|i|s?he) )(?:will|would)"),
    cue("subject", `(?:(?:may|might|could|can) |${BE})+(?:considered|discussed at|an option)(?! to| \\w+(?:al|ive|ant|ed)\\b)`),
  ],
  kept: anyOf(`${UNSURE}|when|should|watch\\w*|monitor\\w*|return\\w*|call\\w*|seek\\w*|warn\\w*|for|depend\\w*|otherwise|or|prevent\\w*|${NEGATIVE}`),
  presuppositions: [],
  fault: (word) => `States "${word}" as a fact, where the text only supposes it.`,
};

const DONE = [
  cue(
    "phrase",
    `underwent|undergone|received|completed|(?:has |have )?had(?! been)|(?:was|were|been) (?:given|treated with|started on|put on|taking)
    (?:has|have|was|were) (?:started|begun)|started|began|took`,
  ),
  cue("phrase", String.raw`(?:was|were|been)(?= (?:\w+ly )?\w+ed\b)`),
  cue(
    "subject",
    `(?:was|were|been) (?:performed|done|given|started|begun|completed|carried out|inserted|placed|removed|successful|normal|uneventful|positive|negative|suggestive|consistent)
    show(?:s|ed)|reveal(?:s|ed)|confirm(?:s|ed)|found|demonstrate[sd]`,
  ),
];

const PLANNED: Stance = {
  cues: [
    cue(
      "clause",
      String.raw`will|shall|going to|(?:plans?|planning|intends?|hopes?|aims?|aiming|due|is|are|needs?|scheduled|agreed|wants?|like) to(?= (?:be|have|undergo|start|begin|get|proceed|receive|try|take|do) )
      (?<!(?:as|was|a|the|for) )(?:planned|scheduled)|(?:listed|booked|referred|referral|consented|due|aiming|waiting|plan is|plan|^to \w+)(?: him| her| you| now| today| urgently)? for|been offered|accepted|agreed (?:to|on)|awaiting|awaits
      (?<!(?:is|are|was|were|been|be) )(?:recommend(?:s|ed)?|advised?|suggest|arranged?|ordered|requested|offered|booked)|please|should|needs?|^for(?= [^,]*$)`,
    ),
    cue("clause", "(?:like|want|ask) (?:you|him|her) to|^(?:gp|pcp|pt|patient|team|nurses?|\\w+ology) to|(?:here|ready|prepared|on the list) for"),
    cue("phrase", "(?<=(?:, |and )with (?:\\w+ ){1,3})before|pending"),
    cue("antecedent", "beforehand|(?<=, with [^,]{1,40})before|in (?:\\w+ )(?:days|weeks?|months?)(?=\\W*$)"),
    cue("sentence", "will|please|(?:referred|listed|booked|scheduled) for|^(?:arrange|book|order|obtain|repeat|recheck|check|refer|schedule)"),
    cue(
      "subject",
      String.raw`${BE}*(?:planned|scheduled|booked|arranged|ordered|requested|recommended|advised|proposed|awaited|pending|needed|warranted|indicated)(?! an? | the | that )
      (?:will|should|to) be (?:performed|done|given|started|repeated|removed|inserted|arranged)|(?:could|may|can) be \w+ed|to follow|tomorrow|next (?:week|month|time)`,
    ),
  ],
  kept: anyOf(`no|not|never|cancel\\w+|declined|deferred|${TO_COME}`),
  contraries: DONE,
  presuppositions: [cue("phrase", "(?:since|now that i have had|i had)(?: my)?")],
  fault: (word) => `States "${word}" as done, where the text only plans it.`,
};

const REJECTED: Stance = {
  cues: [
    cue(
      "phrase",
      String.raw`declin(?:ed|es)(?! by| from| to \d| in | over| signif)|refus(?:ed|es)|cancell?ed(?= the| his| her| your)|avoid(?:ing)?|(?:not|no longer) (?:need|require|recommend|advise|want|favou?r|see|think (?:it|this) is)|(?:advis\w+|decided|recommend\w*|argues?) against|instead of|rather than
      (?<!(?:to|not) )(?:ruled|rules|ruling) out|(?<!(?:was|were|is|are|be|been|not|we|ly) )exclud(?:es|ed|ing)(?! from| by| on)|(?:studies|tests|results|findings) exclude|not (?:a candidate|suitable|fit|eligible) for|no (?:need|indication|role) (?:for|to)|(?:outside the window|too (?:frail|unwell)|ineligible|unfit) for`,
    ),
    cue(
      "subject",
      String.raw`${BE}*(?:\w+ly )?(?:not|no longer) ${BE}*(?:\w+ly )?(?:appropriate|indicated|needed|necessary|required|recommended|advised|suitable|possible|an option|given|started|done|performed|seen|found|present|identified|detected|tolerated|warranted|offered|prescribed|used)
      (?<!not (?:yet )?|(?:must|should|to) )${BE}+(?<!not (?:yet )?(?:be |been ))(?:ruled out|excluded)|(?<!(?:not|be|been|ly) )(?:ruled out|excluded)(?= ?[.,;]| by| on|$)
      ${BE}*(?:unlikely|contraindicated|inappropriate|unsuitable|unnecessary|cancell?ed|deferred|postponed|abandoned|avoided)|(?:would|will) not (?:help|work|be enough|change)|${BE}+(?:declined|refused)`,
    ),
  ],
  kept: anyOf(`${NEGATIVE}|${ENDED}|${UNSURE}|than`),
  presuppositions: [...HAVING, ...TAKING],
  fault: (word) => `States "${word}", which the text rules out.`,
};

const DENIED: Stance = {
  cues: [
    cue("list", String.raw`(?:denies|denied|negative for|no(?= [^,]+(?:,[^,]{1,30})*,? (?:or|nor) ))`),
    cue("list", String.raw`not (?:\w+ ){1,2}like(?: the)?|not (?:show|reveal|find|demonstrate|report|develop|suggest|support|feel)|nothing (?:\w+ing|to suggest)`),
    cue("lead", String.raw`(?<=(?:tests?|testing|screen|screening|serology|cultures?|swabs?|pcr|work-?up)\b[^,;]{0,50})${BE}+(?:all |both )?negative(?! for)|${BE}+absent`),
    cue("phrase", String.raw`no(?! longer| more| less| better| \w+er than)|without|(?:not|never) (?:have|had|has|been|on|taking|take|taken)|(?<=, |(?:is|am|i'm|im|was) )not(?! only| sure)`),
  ],
  kept: anyOf(`${NEGATIVE}|${UNSURE}|${ENDED}|similar\\w*|same|comparabl[ey]|equal\\w*|safe\\w*|tolerat\\w+|un\\w+|little|few|prevent\\w*`),
  contraries: [
    cue("list", "has|have|had|with|reports?|reported|shows?|showed|found|reveal(?:s|ed)|contains?|developed|confirm(?:s|ed)|diagnosis is|there (?:is|was|are|were)|needs?|requir(?:es|ed)|positive for"),
    cue("subject", `${BE}+(?:present|seen|found|noted|identified|given)`),
  ],
  presuppositions: HAVING,
  fault: (word) => `Loses the text's negation of "${word}".`,
};

const IN_USE = [
  cue(
    "list",
    String.raw`continu(?:es?|ing)(?: on| with)?|remains? on|stay on|(?:is|are|still|home|discharged) on|takes?|(?:is|are|keep|keeps) taking
    (?:start(?:s|ed)?|begins?|commenced?)(?: on)?|(?:is|being|be) (?:treated with|given|prescribed)|(?:switched|changed) to|resume|restart|uses?|taking`,
  ),
  cue("clause", "(?:finish|complete)(?= \\w+ (?:more )?(?:days|weeks))"),
  cue("subject", `${BE}+(?:continued|started|commenced|increased|prescribed)|continues`),
];

const STOPPED: Stance = {
  cues: [
    cue(
      "list",
      String.raw`(?<!(?:not|never|i|to|if|before|until) (?:\w+ly )?)(?:stop|discontinue|hold|pause|withhold|skip|omit)|(?<=(?:please|will|is to|(?:asked|agreed|advised?|like|need|want|plan)(?: \w+){0,2} to) )(?:stop|discontinue|hold|pause|skip)
      (?<!(?:not|never|was|were|been|is|be) )(?:stopped|discontinued|held|withheld|withdrew|paused|suspended|quit)|(?:came|come|taken|took \w+|weaned|now|is|was|,) off|told to stop
      (?:switch|chang)\w+ (?:\w+ )?from|no longer (?:on|takes?|taking|uses?)|used to (?:take|be on|use)`,
    ),
    cue("subject", String.raw`${BE}*(?<!(?:not|not be|not been|have|i|we) )(?:stopped|discontinued|withdrawn|held|withheld|paused|suspended|on hold|(?:switched|changed) to|replaced (?:by|with))`),
  ],
  kept: anyOf(`${NEGATIVE}|${ENDED}|from`),
  contraries: IN_USE,
  presuppositions: TAKING,
  isFinal: true,
  fault: (word) => `Has "${word}" in use, where the text stops it.`,
};

const ALLERGEN: Stance = {
  cues: [cue("list", "(?<!not )(?:allerg(?:ic|y|ies)|intoleran(?:t|ce)|anaphylaxis) (?:to|of)|allergies(?=:)"), cue("subject", "allerg(?:y|ic)(?! to)")],
  kept: anyOf(NEGATIVE),
  contraries: [...IN_USE, cue("phrase", "(?:treated with|given|received|prescribed)")],
  presuppositions: TAKING,
  isFinal: true,
  fault: (word) => `Has "${word}" in use, where the text gives it as an allergy.`,
};

const REVISED: Stance = {
  cues: [
    cue(
      "phrase",
      String.raw`(?:initially|originally|first|previously|wrongly|mistakenly) (?:\w+ )?(?:thought|felt|believed|diagnosed|treated|labell?ed|attributed|reported|read|managed|suspected|told)(?: \w+)?? (?:to be|to have|to|as|with|for)
      (?:was|were|been) (?:thought|believed|assumed) to (?:be|have)|misdiagnosed (?:as|with)|(?:sent home|referred)(?: \w+){0,3} with a diagnosis of|mistaken for|(?:initial|admitting|original) (?:diagnosis|impression) (?:of|was)|mimick(?:ed|ing)`,
    ),
    cue("subject", `${BE}+(?:retracted|revised|disproved|an error|a mistake|an artefact|an artifact|a false positive|a contaminant)`),
  ],
  kept: anyOf(`${NEGATIVE}|${UNSURE}|initial\\w*|original\\w*|first|previous\\w*|mis\\w+|wrong\\w*|mimic\\w*|revis\\w+|retract\\w+|error|false|treated (?:as|for)|label\\w*`),
  presuppositions: HAVING,
  fault: (word) => `States "${word}", which the text takes back.`,
};

const RESOLVED: Stance = {
  cues: [cue("subject", `${BE}*(?<!not (?:yet |fully )?)(?:(?:fully|completely) )?(?:resolved|settled|gone|cleared|disappeared|healed|subsided)`), cue("phrase", "(?<!no )resolution of")],
  kept: anyOf(`${NEGATIVE}|${ENDED}|after|gone|heal\\w+|clear\\w+|disappear\\w+|subsid\\w+|recover\\w+|improv\\w+`),
  contraries: [cue("phrase", "still has|ongoing|continuing|persist(?:ent|ing)|continues to have"), cue("subject", "persists|persisted|continues")],
  presuppositions: [],
  isFinal: true,
  fault: (word) => `Has "${word}" going on, where the text says that it is over.`,
};

const OF_A_RELATIVE: Stance = {
  cues: [
    cue(
      "clause",
      String.raw`(?<!(?:your|my|the|with|by|to) )${RELATIVE}(?: (?:both|also|who|recently|\w+ed))* (?:ha[sd]|have|died|passed|suffer(?:s|ed)|developed|(?:was|is) (?:diagnosed|treated|being treated)|takes|carries|with)(?! been \w+ing| noticed| brought| \w+ed\b| to )`,
    ),
    cue("phrase", `${RELATIVE}'s`),
    cue("antecedent", `(?:that |which )?(?:your|his|her) ${RELATIVE} (?:had|has)(?= ?[.,;]| in | years)|in (?:his|her|your|an?) ${RELATIVE}`),
    cue("sentence", "(?:family (?:history|hx)|fhx?)(?!,| and)"),
    cue("subject", String.raw`runs? in (?:the|his|her) family`),
  ],
  kept: anyOf(`${RELATIVE}|famil\\w+|relatives?|[mp]aternal|parental|inherit\\w+|hereditary|risks?|screen\\w*|contacts?|exposed|no|not|without`),
  presuppositions: [],
  fault: (word) => `Gives the patient "${word}", which the text gives to someone else.`,
};

export const STANCES = [OF_A_RELATIVE, REVISED, REJECTED, DOUBTED, STOPPED, ALLERGEN, RESOLVED, SUPPOSED, PLANNED, DENIED];
