// The words of a prescription. All lists are model-written.

/** A word's spellings and forms share one meaning, which is named by the first of them. */
function meanings(table: string): ReadonlyMap<string, string> {
  const rows = table.split(/[,\n]/).map((row) => row.trim().split(" "));
  return new Map(rows.flatMap((row) => row.filter(Boolean).map((word) => [word, row[0]])));
}

function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export const AMOUNTS = wordSet(`
  zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen
  nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million dozen half quarter single double
  triple`);

/** These are a dose only before a unit: `take * tablets`. */
export const VAGUE_AMOUNTS = wordSet("more extra additional fewer less several multiple many all both double");

/** Beside the word `dose`, these say which way it should go. */
export const DOSE_CHANGE = /^(?:(?:increas|decreas|reduc|rais|doubl|halv)(?:e|ed|ing)|high|higher|low|lower|lowered)$/;

export const ROUTES = meanings(`
  oral orally mouth po peroral, intravenous intravenously iv vein veins, intramuscular intramuscularly im muscle
  subcutaneous subcutaneously subcut subq sc sq skin, intrathecal intrathecally, epidural epidurally, spinal
  sublingual sublingually sl tongue, buccal buccally, rectal rectally rectum pr, vaginal vaginally intravaginal vagina pv
  topical topically, transdermal transdermally, intradermal intradermally, nasal nasally intranasal intranasally nose
  inhaled inhalation inhalational, nebulized nebulised nebulizer nebuliser, intraperitoneal intraperitoneally
  intravitreal intravitreally, intraosseous, intraarticular, intraarterial, intravesical, intraocular, intracardiac
  intraventricular, parenteral parenterally, enteral enterally, nasogastric, systemically, locally
  injection injections injected, infusion infusions infused, bolus, drip`);

/** These name a route only after `by`, `via`, `into` and the like. */
export const ROUTE_NOUNS = wordSet(`
  mouth vein veins muscle skin tongue rectum vagina nose inhalation nebulizer nebuliser injection injections infusion
  infusions drip bolus`);

export const FREQUENCIES = meanings(`
  daily od qd, twice bd bid bds, thrice tds tid, qds qid, once, hourly, nightly nocte qhs hs bedtime, weekly, biweekly
  fortnightly, monthly, bimonthly, quarterly, yearly annually, qod, mane, prn, stat, continuously, overnight`);

/** Prescribers' shorthand, in which no word is a slip for another. */
export const SHORTHAND = wordSet(
  "od qd bd bid bds tds tid qds qid qod qhs hs nocte mane prn stat po iv im sc sq sl pr pv ac pc subcut subq",
);

/** These say how often, or for how long, after `every`, `per`, `a` or a number. */
export const PERIODS = meanings(`
  second seconds, minute minutes min mins, hour hours hr hrs, day days, night nights, week weeks wk wks, fortnight
  month months, year years, morning mornings, afternoon, evening evenings, weekend`);

/** These say when, after `at`, `in the` or `before`. */
export const TIMES_OF_DAY = wordSet("morning afternoon evening night noon midday midnight breakfast lunch dinner");

/** The body makes or holds these, so each is a drug only where it is given. */
export const BODY_SUBSTANCES = wordSet(`
  insulin glucagon estrogen oestrogen estradiol oestradiol progesterone testosterone aldosterone adrenaline epinephrine
  noradrenaline norepinephrine dopamine oxytocin vasopressin melatonin leptin erythropoietin calcitonin procalcitonin
  calcitriol thyroxine interferon plasminogen adenosine carnitine glutamate citrate folate thiamine fluoride potassium
  nicotine phospholipids`);

/** These are mostly no drug at all. */
export const EVERYDAY_SUBSTANCES = wordSet(`
  thyroid oxygen iron magnesium calcium sodium zinc iodine glucose dextrose saline bicarbonate albumin cortisol charcoal
  vitamin vitamins caffeine cannabis marijuana cocaine heroin opium digitalis ephedrine antivenom
  immunoglobulin immunoglobulins fibrinogen antithrombin cryoprecipitate surfactant`);

export const DRUG_CLASS = new RegExp(
  "^(?:anti(?:biotic|coagulant|platelet|depressant|psychotic|convulsant|epileptic|histamine|hypertensive|emetic|viral|" +
    "fungal|malarial|arrhythmic|retroviral|microbial)|antacid|(?:cortico)?steroid|glucocorticoid|opioid|opiate|narcotic|" +
    "nsaid|statin|diuretic|laxative|sedative|stimulant|benzodiazepine|barbiturate|amphetamine|bronchodilator|" +
    "decongestant|vasopressor|thrombolytic|immunosuppressant|cephalosporin|macrolide|bisphosphonate|analgesic|painkiller)s?$",
);

/** What a drug comes as, or is called. */
export const MEDICINE_WORD = new RegExp(
  "^(?:dos(?:e|es|ed|age|ages|ing)|(?:tablet|tab|pill|capsule|puff|inhaler|injection|infusion|bolus|cream|ointment|" +
    "syrup|lozenge|vial|ampoule|medicine|medication|med|drug|vaccine|supplement|prescription|overdose)s?|" +
    "suppositor(?:y|ies)|eyedrops|chemotherapy|administration|route)$",
);

/** Verbs that are nearly always about a drug. */
export const PRESCRIBING_VERB = /^(?:administer|prescrib|inject|infus|titrat|swallow|inhal|dispens)(?:e|es|s|ed|ing)?$/;

/** Verbs that are about a drug where one could follow. */
export const GIVING_VERB = new RegExp(
  "^(?:tak(?:e|es|en|ing)|took|choose|chosen?|giv(?:e|es|en|ing)|gave|appl(?:y|ies|ied)|tr(?:y|ied)|" +
    "(?:us|receiv|continu|commenc|requir|initiat|resum|replac)(?:e|es|ed|ing)|" +
    "(?:start|restart|add|need|recommend|switch|treat|offer|avoid)(?:s|es|ed|ing)?)$",
);
