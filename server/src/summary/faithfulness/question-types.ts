import { anyOf } from "./scope.js";

/** What a question asks of its subject. */
export interface QuestionType {
  name: string;
  /** How a summary asks it. */
  asked: RegExp;
  /** Any way in which a patient might raise it. */
  raised: RegExp;
  /** Where it must be raised: in a request, anywhere in the text, or nowhere, since a bare "please help" implies it. */
  ground: "request" | "text" | "implied";
}

function type(name: string, asked: string, raised: string, ground: QuestionType["ground"] = "request"): QuestionType {
  return { name, asked: anyOf(asked), raised: anyOf(`${asked.trim()}|${raised.trim()}`), ground };
}

export const QUESTION_TYPES = [
  type(
    "a cause",
    String.raw`(?<!(?:known|not) )causes?|why|what(?:.s| is) causing|be (?:caused|causing)`,
    String.raw`caus\w+|reasons?|due to|because of|from|result\w*|relat\w+|connect\w+|link\w*|lead\w* to|trigger\w*
    (?:side.?)?[ae]ffect\w*|blame|culprit|responsible|behind
    mak(?:e|es|ing)|to do with|explain\w*|explanation|mean\w*|wrong|going on|happen\w*|normal|coincidence|contribut\w+
    associat\w+|induc\w+|symptoms?|signs?|bring\w* on|brought on
    (?:is|was|could|can|might|would) (?:it|this|that|these|they)(?: all)? (?:be|an?|the|my|just|something)
    what (?:\w+ ){0,3}(?:is|be|are) (?:it|this|that|they|these)|(?:it|this|that) (?:could |might )?(?:be|is)
    do(?:es|ing) (?:this|that|it)|do (?:this|that)|possible|giv(?:e|ing) (?:me|you)|risk\w*|harm\w*|damag\w+
    how (?:\w+ ){1,3}(?:get|got)|concern\w*|worr\w+|true|right`,
    "implied",
  ),
  type(
    "a treatment",
    String.raw`(?<!(?:after|during|before|from) (?:\S+ ){0,3})treatments?(?= for|\W*$| are| options| and| available)
    (?:how|what) (?:\S+ ){1,9}(?:treat(?:s|ed)?|cured?|managed?|relieved?)|cures? for|remed(?:y|ies)|get rid`,
    String.raw`tre\w*t\w*|cur(?:e|es|ed|able|ing)|therap\w+|manag\w+|reliev\w+|help\w*|medic\w+|meds|drugs?|pills?
    tablets?|surg\w+|operat\w+|fix\w*|heal\w*|stop\w*|solution\w*|solve|options?|relief|eas(?:e|ing)|improv\w+|better
    revers\w+|overcome|control\w*
    (?:can|should|do|could|to|must) (?:\w+ ){0,2}(?:do|done|try|use)|what (?:\w+ ){1,3}(?:take|give)|anything
    something|works?|recommend\w*|suggest\w*|advi[sc]\w+|reduc\w+|lower\w*|remov\w+|alternativ\w+|rid|cop(?:e|ing)
    deal\w*|next step|what(?:.s| is)? next|go away|\w*biotics|answer|hope|ways?|correct\w*|repair\w*`,
    "implied",
  ),
  type(
    "symptoms",
    String.raw`(?:the|early|warning) (?:symptoms|signs)`,
    String.raw`s[yi]m\w*t\w*m\w*|signs?|look (?:for|out|like)|watch\w*|expect\w*|know if|tell(?! me| us)|feel\w*
    notic\w+|recogni\w+|caus\w+|[ae]ffect\w*|normal|happen\w*|possible|could|mean\w*`,
  ),
  type(
    "a test",
    String.raw`diagnosed\W*$|diagnose|(?:what|which) tests?|tested|testing|screening`,
    String.raw`test\w*|di[ao]g\w+|screen\w*|check\w*|scan\w*|detect\w*|find out|confirm\w*|know (?:if|whether|for)
    tell(?! me| us)|exam\w*|biops\w+|mri|x-?rays?|blood ?work|labs?|analy\w+|could (?:it|this|i|s?he)|sure|identif\w+`,
  ),
  type(
    "side effects",
    String.raw`side.effects?|adverse (?:effects?|reactions?)`,
    String.raw`\w*[ae]ff?ect\w*|react\w*|caus\w+|safe\w*|harm\w*|risk\w*|danger\w*|bad|problems?|expect\w*|watch
    normal|relat\w+|mak(?:e|es|ing)|downsides?|symptoms?|damag\w+|worr\w+|hurt`,
    "implied",
  ),
  type(
    "a dose",
    String.raw`dos(?:e|es|age|ing)|overdos\w+`,
    String.raw`dos\w+|how (?:much|many|often)|too (?:much|many|high|low)|\d* ?(?:mg|mcg|ml|iu|units?|g)|\w*grams?
    amount|strength|max\w*|enough|extra|double\w*|twice|half|miss\w+|forg[eo]t\w*|skip\w*
    (?:\d|two|another|more) (?:pills?|tablets?|shots?)|taper\w*|wean\w*|increas\w+|lower|took|swallow\w*|the most
    limit`,
  ),
  type(
    "an interaction",
    String.raw`interact\w*|together`,
    String.raw`(?:take|taken|taking|drink|eat|use|used|using|ok|okay|safe|alright|fine|go|it
    them) (?:\S+ ){0,5}(?:with|while|on)|mix\w*|combin\w+|same time|both|along\w*|interfer\w+|react\w*|clash\w*
    conflict\w*|compatib\w+|contra\w+|[ae]ffect\w*|on top|as well|safe\w*|add\w*`,
  ),
  type(
    "the outlook",
    String.raw`prognosis|life expectancy|outlook|surviv\w+|fatal`,
    String.raw`progno\w+|how long|expect\w*|li[vf]e(?! in| with|style| ?style)\w*|die|dying|death|kill\w*|chances?
    odds|future|recover\w*|outcomes?|worse\w*|better|progress\w*|serious|any hope|much time|worr\w+|old\w*
    permanent\w*|long.term|terminal|happen\w*|ever|go away|grow out|curable|stage|problems?|turn out|get on`,
  ),
  type(
    "inheritance",
    String.raw`inherit\w*|hereditary(?=\W*$| and| or)|passed (?:on|down)|(?:is|are) (?:\w+ ){1,4}genetic\W*$`,
    String.raw`gene\w*|h[ae]r[ei]d\w+|pass\w*|famil\w+|carr(?:y|ier|iers)|child\w*|kids?|bab(?:y|ies)|chances?|risks?
    runs? in|dna|mutation\w*|chromosom\w+|get it|born|side`,
  ),
  type(
    "catching it",
    String.raw`contagious|infectious|transmi\w+`,
    String.raw`cont[ae]g\w+|catch\w*|caught|spread\w*|pass\w*|infect\w*|giv(?:e|ing) (?:it|this)|get (?:it|this)
    contract\w*|expos\w+|around|isolat\w+|school|kiss\w*|sex|shar\w+|contact with|risk|transfer\w*`,
  ),
  type(
    "prevention",
    String.raw`prevent(?:ed|ion)|(?:i|to|we) prevent`,
    String.raw`prev\w+|avoid\w*|stop\w*|keep\w*|protect\w*|reduc\w+|lower\w*|risks?|again|back|recur\w+|vaccin\w+
    precaution\w*|proph\w+|ward|chances?|(?:can|should|to) (?:\w+ )?do|good|safe\w*`,
  ),
  type(
    "the cost",
    String.raw`costs?|prices?|insurance|financial|pay`,
    String.raw`cost\w*|pric\w+|afford\w*|expens\w+|cheap\w*|pay\w*|paid|money|cover\w*|insur\w+|medicare|medicaid
    dollars?|how much|free|fund\w*|financ\w+|charge\w*|bills?|fees?|assistance|copay|income|grants?|\$`,
  ),
  type(
    "research",
    String.raw`clinical trials?|research`,
    String.raw`trials?|stud(?:y|ies)|res\w*ch\w*|experiment\w*|volunteer\w*|particip\w+|new\w*|latest|recent\w*
    advance\w*|progress|develop\w+|breakthrough\w*|evidence|literature|articles?|papers?|publi\w+|enrol\w*|updates?
    cure|data|science|test\w*|working on|scientists?|proof`,
    "text",
  ),
  type(
    "whom to see",
    String.raw`specialists?|speciali[sz]\w+|find (?:an? )?(?:doctor|physician|hospital|surgeon)s?|support groups?`,
    String.raw`doctors?|drs?|physicians?|\w+ists?|surgeons?|hospitals?|clinics?|cent(?:er|re)s?|experts?|who|where
    someone|anyone|somebody|refer\w*|opinion|groups?|support|organi[sz]ations?|contact|see`,
    "text",
  ),
  type(
    "the maker",
    String.raw`manufactur\w+|who makes`,
    String.raw`manu\w+|mak(?:e|es|er|ers|ing)|made|compan\w+|produc\w+|suppl\w+|brands?|sell\w*|buy|source`,
  ),
  type(
    "ingredients",
    String.raw`ingredients?`,
    String.raw`ingr\w+|contain\w*|free|made|in (?:it|them|this|the)|gluten|lactose|dyes?|fillers?|compos\w+|content\w*
    has|have|chemicals?|kind of`,
  ),
  type(
    "pregnancy or breastfeeding",
    String.raw`pregnan\w+|breast.?feed\w*`,
    String.raw`pre[gq]\w+|expecting|bab(?:y|ies)|conce[ip]\w+|trimester|weeks?|nurs\w+|breast\w*|milk|birth|fertil\w+
    child\w*|kids?|fo?etus|ivf|ttc|miscarr\w+|periods?|unborn|lactat\w+|deliver\w*|sex`,
    "text",
  ),
  type(
    "alcohol",
    String.raw`alcohol`,
    String.raw`alc\w+|drink\w*|drank|drunk|wine|beers?|liquor|vodka|whiske?y|gin|booze|pints?|cocktails?|champagne
    glass\w*|sober|ethanol`,
    "text",
  ),
  type(
    "stopping",
    String.raw`(?:i|to|s?he|safely) (?:stop|discontinue|quit)(?! \w+ing(?<!taking|using))|withdrawal`,
    String.raw`stop\w*|off|quit\w*|discontinu\w+|wean\w*|taper\w*|withdr\w+|continu\w+|keep(?= \w+ing)|stay|hold
    paus\w+|skip\w*|still|give up|cold turkey|how long|forever|rid|end|prevent\w*|without|carry on|drop\w*`,
  ),
  type(
    "a refill",
    String.raw`refills?|renew\w*`,
    String.raw`refil\w+|prescri\w+|script|rx|repeat|(?:run\w*|ran|am|almost|nearly) (?:out|low)|more|suppl\w+|pharmacy
    send|left`,
  ),
];
