/** What a drug is, in a patient's words, for the drugs that do most harm when taken wrongly. Give the generic name. */
export function drugClassOf(generic: string): string | undefined {
  return CLASS_BY_NAME.get(generic) ?? CLASS_BY_STEM.find(([stem]) => stem.test(generic))?.[1];
}

/** Model-written. */
const NAMES_BY_CLASS = {
  "blood thinner": "warfarin acenocoumarol clopidogrel prasugrel ticagrelor fondaparinux",
  opioid: `morphine diamorphine codeine dihydrocodeine oxycodone hydrocodone hydromorphone oxymorphone fentanyl tramadol
    tapentadol methadone buprenorphine pethidine meperidine`,
  sedative:
    "zolpidem zopiclone eszopiclone zaleplon clobazam chlordiazepoxide carisoprodol baclofen pregabalin gabapentin",
  "seizure drug": `phenytoin carbamazepine oxcarbazepine valproate divalproex lamotrigine levetiracetam topiramate lacosamide
    phenobarbital zonisamide`,
  steroid: "prednisone prednisolone methylprednisolone dexamethasone hydrocortisone fludrocortisone",
  "immune suppressant":
    "tacrolimus ciclosporin cyclosporine mycophenolate azathioprine sirolimus everolimus leflunomide",
  "weekly drug": "methotrexate alendronate risedronate dulaglutide tirzepatide",
  chemotherapy: "capecitabine cyclophosphamide fluorouracil gemcitabine temozolomide mercaptopurine vincristine",
  "diabetes drug": "metformin glipizide gliclazide glimepiride glyburide glibenclamide",
  "heart drug": "digoxin amiodarone flecainide diltiazem verapamil nitroglycerin isosorbide clonidine",
  painkiller: "acetaminophen paracetamol ibuprofen naproxen aspirin diclofenac meloxicam celecoxib ketorolac",
  antidepressant: `sertraline fluoxetine paroxetine citalopram escitalopram venlafaxine desvenlafaxine duloxetine bupropion
    mirtazapine trazodone phenelzine`,
  "psychiatric drug": "lithium clozapine olanzapine quetiapine risperidone aripiprazole haloperidol",
  "harms a pregnancy": "isotretinoin acitretin thalidomide lenalidomide misoprostol",
  antibiotic: "trimethoprim nitrofurantoin metronidazole sulfamethoxazole",
};

const CLASS_BY_NAME = new Map(
  Object.entries(NAMES_BY_CLASS).flatMap(([name, drugs]) => drugs.split(/\s+/).map((drug) => [drug, name])),
);

/** Stems of international nonproprietary names. */
const CLASS_BY_STEM: [RegExp, string][] = [
  [/(?:xaban|gatran|parin)$/, "blood thinner"],
  [/(?:azepam|azolam)$/, "sedative"],
  [/(?:platin|taxel|rubicin|tinib)$/, "chemotherapy"],
  [/mab$/, "immune drug"],
  [/^insulin\b/, "insulin"],
  [/(?:gliflozin|gliptin|glutide)$/, "diabetes drug"],
  [/(?:olol|pril|sartan|dipine)$/, "blood pressure drug"],
  [/(?:triptyline|ipramine)$/, "antidepressant"],
  [/(?:cillin|mycin|cycline|floxacin)$|^ce(?:f|ph)/, "antibiotic"],
];
