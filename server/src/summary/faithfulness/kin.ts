/** Who a word for another person means, the same for `mum` and `mother`. Give it in lower case. */
export function personOf(word: string): Person | undefined {
  const bare = word.replace(/'s$/, "");
  return PEOPLE.get(bare) ?? PEOPLE.get(bare.replace(/s$/, ""));
}

export interface Person {
  name: string;
  pronoun?: "he" | "she";
  /** The wider word that may stand for this one, as `child` may for `son`. */
  kind: string;
}

const NAMES_BY_KIND = {
  parent: ["father dad daddy stepfather", "mother mom mum mam mommy mummy stepmother", "parent"],
  child: ["son boy", "daughter girl", "child children kid baby infant toddler newborn teen teenager"],
  sibling: ["brother", "sister", "sibling twin"],
  partner: ["husband hubby boyfriend fiance", "wife girlfriend fiancee", "partner spouse"],
  grandparent: ["grandfather grandpa grandad granddad", "grandmother grandma granny gran nan nana", "grandparent"],
  grandchild: ["grandson", "granddaughter", "grandchild grandchildren"],
  "parent's sibling": ["uncle", "aunt auntie", ""],
  "sibling's child": ["nephew", "niece", ""],
  cousin: ["", "", "cousin"],
  friend: ["", "", "friend neighbor neighbour roommate flatmate housemate coworker colleague classmate"],
};

const PEOPLE = new Map(
  Object.entries(NAMES_BY_KIND).flatMap(([kind, lists]) =>
    lists.flatMap((list, index) => {
      const words = list.match(/\w+/g) ?? [];
      const person: Person = { name: words[0] ?? kind, pronoun: (["he", "she"] as const)[index], kind };
      return words.map((word) => [word, person] as const);
    }),
  ),
);

/** In a note, these words mean the patient. */
const PATIENT = /^(?:boy|girl|child|children|kid|baby|infant|toddler|newborn|teen|teenager|twin|colleague)$/;

/** A pattern for the words that mean someone other than a note's patient. */
export const RELATIVE = `(?:${[...PEOPLE.keys()].filter((word) => !PATIENT.test(word)).join("|")})s?`;
/** A pattern for all the words that `personOf` knows. */
export const PERSON = `(?:${[...PEOPLE.keys()].join("|")})s?`;
