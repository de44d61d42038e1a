import { anyOf, cue } from "../scope.js";
import { BE, type Stance } from "./stance.js";

const TO_COME = String.raw`will|shall|would|should|must|may|might|can|could|plan\w*|schedul\w+|book\w*|listed|await\w*
  pending|due
  to be|to have|need\w*|requir\w+|recommend\w*|advi[sc]\w+|arrang\w+|order\w*|request\w*|refer(?:red)?|offered
  consider\w*|discuss\w*|propos\w+|if|agreed|consent\w*|asked|told`;

const DONE = [
  cue(
    "phrase",
    `underwent|undergone|received|completed|(?:has |have )?had(?! been)
    (?:was|were|been) (?:given|treated with|started on|put on|taking)
    (?:has|have|was|were) (?:started|begun)|started|began|took`,
  ),
  cue("phrase", String.raw`(?:was|were|been)(?= (?:\w+ly )?\w+ed\b)`),
  cue(
    "subject",
    `(?:was|were|been) (?:performed|done|given|started|begun|completed|carried out|inserted|placed|removed|successful
    normal|uneventful|positive|negative|suggestive|consistent)
    show(?:s|ed)|reveal(?:s|ed)|confirm(?:s|ed)|found|demonstrate[sd]`,
  ),
];

export const PLANNED: Stance = {
  cues: [
    cue(
      "clause",
      String.raw`will|shall|going to|(?:plans?|planning|intends?|hopes?|aims?|aiming|due|is|are|needs?|scheduled
      agreed|wants?|like) to(?= (?:be|have|undergo|start|begin|get|proceed|receive|try|take|do) )
      (?<!(?:as|was|a|the|for) )(?:planned|scheduled)|(?:listed|booked|referred|referral|consented|due|aiming|waiting
      plan is|plan|^to \w+)(?: him| her| you| now| today| urgently)? for|been offered|accepted|agreed (?:to|on)
      awaiting|awaits
      (?<!(?:is|are|was|were|been|be) )(?:recommend(?:s|ed)?|advised?|suggest|arranged?|ordered|requested|offered
      booked)|please|should|needs?|^for(?= [^,]*$)`,
    ),
    cue(
      "clause",
      String.raw`(?:like|want|ask) (?:you|him|her) to|^(?:gp|pcp|pt|patient|team|nurses?|\w+ology) to
      (?:here|ready|prepared|on the list) for`,
    ),
    cue("phrase", "(?<=(?:, |and )with (?:\\w+ ){1,3})before|pending"),
    cue("antecedent", "beforehand|(?<=, with [^,]{1,40})before|in (?:\\w+ )(?:days|weeks?|months?)(?=\\W*$)"),
    cue(
      "sentence",
      `will|please|(?:referred|listed|booked|scheduled) for
      ^(?:do )?(?:arrange|book|order|obtain|repeat|recheck|check|refer|schedule)`,
    ),
    cue(
      "subject",
      String.raw`${BE}{0,4}(?:planned|scheduled|booked|arranged|ordered|requested|recommended|advised|proposed|awaited
      pending|needed|warranted|indicated)(?! an? | the | that )
      (?:will|should|to) be (?:performed|done|given|started|repeated|removed|inserted|arranged)
      (?:could|may|can) be \w+ed|to follow|tomorrow|next (?:week|month|time)`,
    ),
  ],
  kept: anyOf(`no|not|never|cancel\\w+|declined|deferred|${TO_COME}`),
  contraries: DONE,
  presuppositions: [cue("phrase", "(?:since|now that i have had|i had)(?: my)?")],
  fault: (word) => `States "${word}" as done, where the text only plans it.`,
};
