import { beforeAll, describe, expect, test } from "vitest";
import { compiledLexicon } from "../../../lexicons/build/cache.js";
import { findMisplacedWords } from "../../../server/src/rules/context/misplaced-words.js";
import { rerankInContext } from "../../../server/src/rules/context/rerank.js";
import { parseQuery } from "../../../server/src/search/query.js";
import { describer, rankerFor } from "../../../server/src/search/ranker.js";
import { termEvidence } from "../../../server/src/search/term-evidence.js";
import { searchWords } from "../../../server/src/search/word-search.js";
import { Speller } from "../../../server/src/rules/spelling/speller.js";
import { scriptedSearchModels } from "./scripted-models.js";

let lexicon;
beforeAll(async () => void (lexicon = new Speller(await compiledLexicon()).lexicon));

/** `answers` is what both models expect in any gap, with `|` between a word's tokens. */
async function search(query, answers, options = {}, least = 0.01) {
  const { results } = await searchWords(scriptedSearchModels(answers), lexicon, parseQuery(query), options);
  return results.filter(({ probability }) => probability > least).map(({ text }) => text);
}

describe("a gap", () => {
  test("is answered by a word of several tokens, which the decoder finishes", async () => {
    const answers = { "tach|yp|nea": 0.6, rest: 0.2, "tach|y|card|ia": 0.1 };
    expect((await search("He was seen for *.", answers))[0]).toBe("tachypnea");
  });

  test("finds a word whose first token is shorter than it might be", async () => {
    expect((await search("It showed sinus *.", { "t|achy|card|ia": 0.9, "tac|o": 0.1 }))[0]).toBe("tachycardia");
  });

  test("is never answered by a fragment, punctuation, a non-word or the word beside it", async () => {
    const answers = { ",": 0.3, "|ing": 0.2, "xq|zzt": 0.1, neuro: 0.1, severe: 0.1, pain: 0.1, chest: 0.1 };
    expect(await search("She has severe * pain.", answers)).toSatisfy(
      (found) => found.includes("chest") && found.every((word) => /^(chest|neuro[a-z]{2,})/.test(word)),
    );
  });

  test.each([0.9, 0.001])("is never answered by an obscenity, even at a probability of %d", async (probability) => {
    const models = scriptedSearchModels({ asshole: probability, man: 1 - probability });
    const { results } = await searchWords(models, lexicon, parseQuery("He is the * now."), { top: 100 });
    expect(results.map(({ text }) => text)).toSatisfy((found) => found.includes("man") && !found.includes("asshole"));
  });

  test.each([
    ["She has had adhesive * since May.", "caps", "capsulitis"],
    ["She has had adhesive c* since May.", "caps", "capsulitis"],
    ["She takes a combined oral * at night.", "contra", "contraceptive"],
  ])("is answered by a word that the counts know and the models barely start: %s", async (query, piece, word) => {
    const found = await search(query, { rest: 0.05, cold: 0.05, [piece]: 0.01, ",": 0.89 });
    expect(found.slice(0, 3)).toContain(word);
  });

  test.each(["contraceptive", "contraceptives"])("leaves a proposed noun's number to the models: %s", async (word) => {
    const answers = { rest: 0.05, cold: 0.05, [word.replace("contra", "contra|")]: 0.01, ",": 0.89 };
    expect((await search("They had taken oral * since May.", answers))[0]).toBe(word);
  });

  test.each([
    ["There was cogwheel * of the wrist.", "rig|idity"],
    ["She had a bilateral salpingo-*.", "o|oph|orectomy"],
    ["She had a bilateral salpingo-*ectomy.", "o|oph|orectomy"],
  ])("is answered by a word that a term proposes: %s", async (query, pieces) => {
    const answers = { rest: 0.1, cold: 0.05, "append|ectomy": 0.02, [pieces]: 0.01, ",": 0.82 };
    expect((await search(query, answers))[0]).toBe(pieces.replaceAll("|", ""));
  });

  test("has words proposed by the usual phrases of prose, though not across punctuation", () => {
    const share = (right) => termEvidence({ left: "Some were ", right, words: 1 }, lexicon).get("lost")?.prose;
    expect(share(" to follow-up.")).toBeGreaterThan(0.1);
    expect(share(", to follow-up.")).toBeUndefined();
  });

  test("is answered by a word that the writer's document has between the same neighbours", async () => {
    const [query, answers] = ["We used the Okapi * score.", { total: 0.1, balance: 0.05, ",": 0.85 }];
    const document = "The Okapi balance score fell. An Okapi balance score of 3 is low.";
    expect([(await search(query, answers))[0], (await search(query, answers, { document }))[0]]).toEqual([
      "total",
      "balance",
    ]);
  });

  test.each(["distilbert", "modernbert"])("is ranked by weights that were fitted to today's features: %s", (model) => {
    const masked = { whole: -1, start: -1, end: -1, best: -1, tokens: 1 };
    const word = { word: "pain", masked, bart: -1, bartStart: -1, isOneBartToken: true, ngramShare: 0 };
    expect(Object.keys(describer({ left: "", right: "", words: 1 }, [word], lexicon)(word))).toEqual(
      rankerFor[model].features,
    );
  });

  test("has probabilities that fall, and add up to 1 at most", async () => {
    const models = scriptedSearchModels({ unit: 0.5, ward: 0.3, "ant|eroom": 0.2 });
    const { results } = await searchWords(models, lexicon, parseQuery("He went to the care * today."), { top: 100 });
    const probabilities = results.map(({ probability }) => probability);
    expect(probabilities).toEqual(probabilities.toSorted((left, right) => right - left));
    expect(probabilities.reduce((sum, each) => sum + each)).toSatisfy((sum) => sum > 0.8 && sum < 1.001);
  });

  test("of two stars takes two different words", async () => {
    const found = await search("She has * * today.", { chest: 0.6, pain: 0.4 }, { top: 100 }, 0);
    expect(found.slice(0, 2).sort()).toEqual(["chest pain", "pain chest"]);
    expect(found.filter((phrase) => new Set(phrase.split(" ")).size !== 2)).toEqual([]);
  });

  test("is narrowed by the letters typed after the star", async () => {
    expect(await search("Go to the *", { unit: 0.7, ward: 0.3 }, { narrowing: "wa" })).toEqual(["ward"]);
  });

  test.each([
    ["ectomy", "appendectomy"],
    ["oma", "melanoma"],
    ["ten", "tendon"],
    ["ate", "atelectasis"],
  ])("is narrowed by `%s` to %s", async (narrowing, word) => {
    const answers = { appendectomy: 0.2, melanoma: 0.2, often: 0.2, tendon: 0.1, plate: 0.2, atelectasis: 0.1 };
    expect((await search("He had the *", answers, { narrowing }))[0]).toBe(word);
  });

  test.each(["distilbert", "bart"])("is answered by %s alone when asked", async (model) => {
    const models = [scriptedSearchModels({ hospital: 1 })[0], scriptedSearchModels({ ward: 1 })[1]];
    const { results } = await searchWords(models, lexicon, parseQuery("the care *"), { model });
    expect(results[0].text).toBe(model === "bart" ? "ward" : "hospital");
  });
});

describe("answers follow the text", () => {
  test.each([
    ["* is common.", "Pain"],
    ["It was bad. * came next", "Pain"],
    ["* of the", "pain"],
    ["such as e.g. * at rest", "pain"],
    ["CHIEF COMPLAINT: CHEST *", "PAIN"],
    ["MRI *", "pain"],
    ["Pa* is common", "Pain"],
    ["for PA*", "PAIN"],
  ])("in case: %s", async (query, first) => {
    expect((await search(query, { pain: 1 }))[0]).toBe(first);
  });

  test.each([
    ["The tumour caused *.", undefined, "oedema"],
    ["The tumor caused *.", undefined, "edema"],
    ["The tumor caused *.", "en-GB", "oedema"],
    ["It caused *.", undefined, "edema"],
    ["The tumor caused oed*.", undefined, "oedema"],
  ])("in dialect: %s %s", async (query, dialect, only) => {
    const found = await search(query, { edema: 0.6, oedema: 0.4 }, { dialect, top: 100 }, 0);
    expect([found[0], found.filter((word) => /^o?edema$/.test(word))]).toEqual([only, [only]]);
  });

  test("a synonym takes the dialect of the word that it replaces", async () => {
    const synonymsOf = () => new Map([["tumor", 1]]);
    expect(await search("a #haematoma formed", { tumor: 1 }, { synonymsOf })).toEqual(["tumour"]);
  });
});

describe("the other operators", () => {
  test("a shape admits only words of that shape", async () => {
    const found = await search("chronic c*itis", { cough: 0.6, "col|itis": 0.3, "gast|ritis": 0.1 });
    expect(found[0]).toBe("colitis");
    expect(found.filter((word) => !/^c.*itis$/.test(word))).toEqual([]);
    expect(await search("chronic qqq*", { cough: 1 })).toEqual([]);
  });

  test("a choice is ranked, each word once and as it was typed", async () => {
    expect(await search("allergic [of To with of] it", { with: 0.3, To: 0.6, of: 0.1 }, { model: "bart" })).toEqual([
      "To",
      "with",
      "of",
    ]);
  });

  test("a choice is ranked though no token starts any of its words", async () => {
    const found = await search("a [α β] blocker", { α: 0.001, β: 0.999 }, { model: "bart" });
    expect(found).toEqual(["β"]);
  });

  test("an order offers each order once", async () => {
    const { results } = await searchWords(
      scriptedSearchModels({ very: 0.9 }),
      lexicon,
      parseQuery("a {ill very very} man"),
    );
    expect(results.map(({ text }) => text).sort()).toEqual(["ill very very", "very ill very", "very very ill"]);
  });

  test.each([
    ["{Controlled trials} show it.", ["Controlled trials", "Trials controlled"]],
    ["It was bad. {MRI normal}", ["MRI normal", "Normal MRI"]],
    ["{Crohn's severe} is rare.", ["Crohn's severe", "Severe Crohn's"]],
    ["{Controlled Trials}", ["Controlled Trials", "Trials Controlled"]],
    ["the {Black population}", ["Black population", "population Black"]],
    ["a {red, hot} joint", ["hot, red", "red, hot"]],
  ])("an order keeps capitals and commas in their places: %s", async (query, orders) => {
    const { results } = await searchWords(scriptedSearchModels({ a: 1 }), lexicon, parseQuery(query));
    expect(results.map(({ text }) => text).sort()).toEqual(orders);
  });

  test("many orders are scored a few tokens at a time, and a dense text is trimmed around its gap", async () => {
    const models = scriptedSearchModels({ "a|b|c": 0.2, "d|e|f": 0.2, "g|h|i": 0.2, "j|k|l": 0.2, "m|n|o": 0.2 });
    const [runs, sources] = [[], []];
    const { decode } = models[1];
    models[1].decode = (source, work) => {
      sources.push(source.tokens);
      const counted = (decoder) => (tokens, wanted) => {
        runs.push(tokens.filter(({ predict }) => predict).length);
        return decoder.extend(tokens, wanted);
      };
      return decode(source, (decoder) => work({ extend: counted(decoder) }));
    };
    const query = parseQuery(`${"%".repeat(800)} {abc def ghi jkl mno} %%%`);
    const { results } = await searchWords(models, lexicon, query, { top: 100 });
    expect(results).toHaveLength(100);
    expect([Math.max(...runs), sources[0].length, sources[0].lastIndexOf(1)]).toEqual([128, 510, 506]);
  });

  test("an abbreviation has no synonyms", async () => {
    expect(await search("living with #AIDS", { helps: 1 }, { synonymsOf: () => new Map([["helps", 1]]) })).toEqual([]);
  });
});

describe("spelling in context", () => {
  const flagged = (sentence, answers) => findMisplacedWords(scriptedSearchModels(answers), lexicon, sentence);

  test("flags a word whose sound-alike fits far better, and keeps its capital", async () => {
    expect(await flagged("Lumber puncture", { lumbar: 1 })).toEqual([
      { start: 0, end: 6, word: "Lumber", suggestions: ["Lumbar"] },
    ]);
  });

  test("leaves a word that fits about as well", async () => {
    expect(await flagged("ileum", { ilium: 0.7, ileum: 0.3 })).toEqual([]);
  });

  test("leaves a word's accents", async () => {
    expect(await flagged("débridement", { debridement: 1 })).toEqual([]);
  });

  test("leaves names, addresses and plurals", async () => {
    expect(await flagged("Mr Lumber, lumber.org, lumbars", { lumbar: 1 })).toEqual([]);
  });

  test("never offers one drug for another", async () => {
    const confusing = Object.create(lexicon);
    confusing.confusables = () => [{ word: "prednisone", logLikelihood: 0 }];
    expect(await findMisplacedWords(scriptedSearchModels({ prednisone: 1 }), confusing, "prednisolone")).toEqual([]);
  });

  test.each([
    ["Lansoprazole 30mg od", "od", "of"],
    ["Take for tablets", "for", "four"],
    ["Give the drug by the aural route", "aural", "oral"],
    ["Methotrexate is taken weakly", "weakly", "weekly"],
    ["Digoxin 125 micrograms", "micrograms", "microgroms"],
    ["She has hypotension", "hypotension", "hypertension"],
    ["It is not safe", "not", "now"],
  ])("changes no part of a prescription, opposite or negation: %s", async (sentence, typed, rival) => {
    const confusing = Object.create(lexicon);
    confusing.confusables = (word) => (word === typed ? [{ word: rival, logLikelihood: 0 }] : []);
    expect(await findMisplacedWords(scriptedSearchModels({ [rival]: 1 }), confusing, sentence)).toEqual([]);
  });

  test.each([
    ["hydroxyzine", "hydralazine"],
    ["hyperkalemia", "hypokalemia"],
  ])("leaves %s and %s in the speller's order", async (first, second) => {
    const suggestions = [first, second].map((text, index) => ({ text, score: -index }));
    const order = rerankInContext(
      scriptedSearchModels({ [second]: 1 }),
      lexicon,
      "for x",
      { start: 4, end: 5 },
      suggestions,
    );
    expect(await order).toEqual([first, second]);
  });

  test("reorders a misspelling's suggestions by the sentence", async () => {
    const suggestions = [
      { text: "paint", score: -0.5 },
      { text: "pain", score: -1 },
    ];
    const order = rerankInContext(
      scriptedSearchModels({ pain: 1 }),
      lexicon,
      "chest paine",
      { start: 6, end: 11 },
      suggestions,
    );
    expect(await order).toEqual(["pain", "paint"]);
  });
});
