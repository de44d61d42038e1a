/** The unit with which `following` opens, and its length there. Both texts are folded. */
export function readUnit(number: string, following: string): { unit?: Unit; length: number } {
  // "Twice daily" is "2 times a day".
  const implied = /^(?:once|twice|thrice)$/.test(number) && PERIOD.test(following) ? " times" : "";
  let rest = implied + following;
  const match = UNIT.exec(rest);
  if (!match) return { length: 0 };
  const name = NAMES.get(match[1]) ?? match[1];
  rest = rest.slice(match[0].length);

  const basis = BASIS.exec(rest);
  rest = rest.slice(basis?.[0].length ?? 0);
  const period = PERIOD.exec(rest);
  rest = rest.slice(period?.[0].length ?? 0);

  const unit = {
    name: basis ? `${name}/${NAMES.get(basis[1]) ?? basis[1]}` : name,
    isDose: DOSE_UNITS.some(([first]) => first === name),
    period: period ? NAMES.get(period[1] ?? period[2]) : undefined,
  };
  return { unit, length: following.length - rest.length };
}

export function isUnit(key: string): boolean {
  return NAMES.has(key);
}

/** For a pattern that ignores case: every spelling of the units with these names, longest first. */
export function unitPattern(names: readonly string[]): string {
  const spelt = LONGEST_FIRST.filter((spelling) => names.includes(NAMES.get(spelling)!));
  return `(?:${spelt.join("|").replaceAll("μ", "[µμ]")})`;
}

/** The units in which hardly anything but a medicine is measured. */
export const MEDICINE_UNITS = ["mg", "mcg", "unit", "meq", "tablet", "puff"];
/** Units that seldom measure anything but a drug or a laboratory value. */
export const CLINICAL_UNITS = new Set(["mg", "mcg", "ng", "ml", "μl", "dl", "meq", "mmol", "μmol", "gy"]);

export interface Unit {
  /** One name for all its spellings, with its basis: `mg`, `mg/kg`. */
  name: string;
  isDose: boolean;
  /** The `day` of "5 mg a day". */
  period?: string;
  /** Taken from the next number of a range or a list. */
  isBorrowed?: boolean;
}

function spellings(table: string): string[][] {
  return table.split(/[,\n]/).flatMap((row) => (row.trim() === "" ? [] : [row.trim().split(" ")]));
}

const DOSE_UNITS = spellings(`
  mg mgs milligram milligrams miligram miligrams, mcg mcgs μg ug microgram micrograms, ng nanogram nanograms
  g gm gms gram grams, ml mls cc milliliter milliliters millilitre millilitres, l liter liters litre litres, μl ul, dl
  unit units u iu ius, meq, mmol, μmol umol, gy, % percent, tablet tablets tab tabs pill pills capsule capsules
  puff puffs, drop drops, tsp teaspoon teaspoons, tbsp tablespoon tablespoons`);

const OTHER_UNITS = spellings(`
  second seconds sec secs, minute minutes min mins, hour hours h hr hrs hourly, day days d daily, week weeks wk wks weekly
  month months mo mos monthly, year years y yr yrs yo yearly, times time x
  kg kgs kilo kilos kilogram kilograms, lb lbs pound pounds, oz ounce ounces, mmhg
  mm millimeter millimeters millimetre millimetres, cm centimeter centimeters centimetre centimetres, inch inches`);

const NAMES = new Map([...DOSE_UNITS, ...OTHER_UNITS].flatMap((row) => row.map((spelling) => [spelling, row[0]])));

const LONGEST_FIRST = [...NAMES.keys()].sort((first, second) => second.length - first.length);
const UNIT = new RegExp(`^[\\s-]{0,2}(?:international )?(${LONGEST_FIRST.join("|")})(?![a-z])`);
const BASIS = /^ ?(?:\/|per) ?(kg|kilogram|m2|ml|dl|l|lit(?:er|re))\b/;
const PERIOD =
  /^ ?(?:(?:\/|per |an? |each |every ) ?(minute|min|hour|hr|h|day|d|week|wk|month|year)|(hourly|daily|weekly|monthly|yearly))\b/;
