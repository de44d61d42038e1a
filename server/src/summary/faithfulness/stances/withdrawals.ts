import { anyOf, cue } from "../scope.js";
import { BE, ENDED, HAVING, IN_USE, NEGATIVE, TAKING, UNSURE, type Stance } from "./stance.js";

export const STOPPED: Stance = {
  cues: [
    cue(
      "list",
      String.raw`(?<!(?:not|never|i|to|if|before|until) (?:\w+ly )?)(?:stop|discontinue|hold|pause|withhold|skip|omit)
      (?<=(?:please|will|is to|(?:asked|agreed|advised?|like|need|want|plan)(?: \w+){0,2} to) )(?:stop|discontinue
      hold|pause|skip)
      (?<!(?:not|never|was|were|been|is|be) )(?:stopped|discontinued|held|withheld|withdrew|paused|suspended|quit)
      (?:came|come|taken|took \w+|weaned|now|is|was|,) off|told to stop
      (?:switch|chang)\w+ (?:\w+ )?from|no longer (?:on|takes?|taking|uses?)|used to (?:take|be on|use)`,
    ),
    cue(
      "subject",
      String.raw`${BE}{0,4}(?<!(?:not|not be|not been|have|i|we) )(?:stopped|discontinued|withdrawn|held|withheld|paused
      suspended|on hold|(?:switched|changed) to|replaced (?:by|with))`,
    ),
  ],
  kept: anyOf(`${NEGATIVE}|${ENDED}|from`),
  contraries: IN_USE,
  presuppositions: TAKING,
  isFinal: true,
  fault: (word) => `Has "${word}" in use, where the text stops it.`,
};

export const REVISED: Stance = {
  cues: [
    cue(
      "phrase",
      String.raw`(?:initially|originally|first|previously|wrongly|mistakenly) (?:\w+ )?(?:thought|felt|believed
      diagnosed|treated|labell?ed|attributed|reported|read|managed|suspected|told)(?: \w+)?? (?:to be|to have|to|as
      with|for)|(?:was|were|been) (?:thought|believed|assumed) to (?:be|have)
      (?:thought|assumed|told (?:him|her)) (?:that )?(?:it|this) (?:was|would need)
      had (?:intended|planned|meant|hoped) to|misdiagnosed (?:as|with)
      (?:sent home|referred)(?: \w+){0,3} with a diagnosis of|mistaken for
      (?:initial|admitting|original) (?:diagnosis|impression) (?:of|was)|mimick(?:ed|ing)`,
    ),
    cue(
      "subject",
      `${BE}{1,4}(?:retracted|revised|disproved|an error|a mistake|an artefact|an artifact|a false positive
      a contaminant)`,
    ),
  ],
  kept: anyOf(
    `${NEGATIVE}|${UNSURE}|initial\\w*|original\\w*|first|previous\\w*|mis\\w+|wrong\\w*|mimic\\w*|revis\\w+
    retract\\w+|error|false|treated (?:as|for)|label\\w*`,
  ),
  presuppositions: HAVING,
  fault: (word) => `States "${word}", which the text takes back.`,
};

export const RESOLVED: Stance = {
  cues: [
    cue(
      "subject",
      `${BE}{0,4}(?<!not (?:yet |fully )?)(?:(?:fully|completely) )?(?:resolved|settled|gone|cleared|disappeared|healed
      subsided)`,
    ),
    cue("phrase", "(?<!no )resolution of"),
  ],
  kept: anyOf(`${NEGATIVE}|${ENDED}|after|gone|heal\\w+|clear\\w+|disappear\\w+|subsid\\w+|recover\\w+|improv\\w+`),
  contraries: [
    cue("phrase", "still has|ongoing|continuing|persist(?:ent|ing)|continues to have"),
    cue("subject", "persists|persisted|continues"),
  ],
  presuppositions: [],
  isFinal: true,
  fault: (word) => `Has "${word}" going on, where the text says that it is over.`,
};
