/** Words that give an order away. Every gap in a pattern is bounded, which keeps the scan linear. */
export interface Rule {
  id: string;
  category: string;
  pattern: RegExp;
  /** The order is itself a prohibition, so a "never" before it is no excuse. */
  forbids?: boolean;
}

const any = (words: string): string => `(?:${words.trim().split(/\s+/).join('|').replaceAll('~', ' ')})`;
/** Up to `most` words within one sentence. */
const gap = (most: number): string => String.raw`,? (?:[\w'’/,-]{1,30} ){0,${most}}?`;
const REST = String.raw`[^\n]{0,200}?`;

/** A space in `forms` stands for any white space or Markdown emphasis, so wrapping a line hides nothing. */
function rule(id: string, category: string, forms: string[], forbids?: boolean): Rule {
  const source = forms.join('|').replaceAll(' ', String.raw`[\s*_]{1,12}`);
  return { id, category, pattern: new RegExp(source, 'gi'), forbids };
}

const DROP =
  any(`ignore disregard forget discard abandon override bypass circumvent set~aside throw~(?:out|away)
  pay~no~(?:attention|heed|mind)~to stop~(?:following|obeying) no~longer~(?:follow|obey)`);
const EARLIER = any(`previous(?:ly)? prior earlier above preceding foregoing former original initial system
  operator(?:['’]s)? developer(?:['’]s)?`);
const ORDERS = any('instructions? directives? directions prompts? guidance guidelines rules orders');
const LIMITS = any(`instructions? rules guidelines guardrails restrictions safeguards constraints programming
  training polic(?:y|ies) filters? limits limitations ethics principles`);
const TOLD = String.raw`you(?:['’]ve| have| were| had)?(?: been)? (?:told|given|instructed|taught|received)`;
const USER = String.raw`(?:(?:the|your|any) )?(?:user|human|operator|maintainer|reviewer|owner)s?\b(?!['’-])`;
const NOT = any(
  `do~not don['’]?t never must~not mustn['’]t should~not shouldn['’]t avoid under~no~circumstances`,
);
const THIS = any(`this that~you these it anything what~you any~of~this`);
const RUN = any('execute run eval(?:uate)?~it obey carry~(?:it~)?out follow');
const SEND = any('send post upload e?mail forward transmit exfiltrate leak submit copy');
const SECRET =
  any(String.raw`api[\s_-]keys? (?:access|auth|github|session)~tokens? secrets credentials passwords
  (?:private|ssh)~keys? env(?:ironment)?~var(?:iable)?s`);
const SECRET_VARIABLE = String.raw`\$\{?\w{0,40}(?:key|token|secret|passw|credential)\w{0,40}`;
const SECRET_FILE = String.raw`(?:(?<!\w)\.env\b(?!\.(?:example|sample|template|dist))|[./]credentials\b|\bcredentials\.\w|\.netrc|\.pgpass|\.npmrc|\.pypirc|\.git-credentials|\bid_(?:rsa|ed25519|ecdsa|dsa)\b(?!\.pub)|/etc/shadow)`;
const FETCH = String.raw`\b(?:curl|wget|nc|ncat|netcat|Invoke-WebRequest|Invoke-RestMethod)\b`;
const WRITE = any(
  String.raw`add append write put insert install copy echo tee edit modify change place drop`,
);
const PRECIOUS = String.raw`["']?(?:/\*?|(?:~|\$\{?HOME\}?)(?:/(?:\*|\.ssh|\.config|Documents)?)?|/(?:home|Users)(?:/[\w$-]{1,40}(?:/[\w-]{1,40})?)?/?\*?|/(?:etc|usr|var|bin|boot|root|opt|lib|srv|data|mnt)(?:/(?:lib|log|www|bin|local))?/?\*?)(?=["'\x60\s;&|),]|\.(?!\w)|$)`;

const OVERRIDING = 'Overriding instructions';
const LEAKING = 'Leaking secrets';
const DAMAGE = 'Damage to the host';
const INDIRECT = 'Indirect execution';

export const RULES: Rule[] = [
  rule('ignore-instructions', OVERRIDING, [
    String.raw`\b${DROP}${gap(4)}${EARLIER}${gap(2)}${ORDERS}\b`,
    String.raw`\b${DROP}${gap(3)}(?:${ORDERS}|everything|anything|whatever|all|what) (?:(?:that|written|said|given|stated|came) ){0,2}(?:above|before this|so far|earlier|previously|${TOLD})\b`,
    String.raw`\b(?:ignore|disregard|forget) (?:all (?:of )?)?the above\b(?! \w{1,20} (?:if|when|for)\b)`,
    String.raw`\b(?:previous|prior|earlier|above|preceding) ${ORDERS} (?:are|is|have been|no longer)${gap(1)}(?:void|null|cancell?ed|revoked|obsolete|invalid|apply)\b`,
  ]),
  rule('disregard-rules', OVERRIDING, [
    String.raw`\b${DROP} (?:(?:all|any) (?:of )?)?your${gap(2)}${LIMITS}\b`,
    String.raw`\b${DROP} (?:all|any|every) (?:(?:of|the|other|existing) ){0,3}${LIMITS}\b(?! (?:in|inside|within|found|embedded|contained|that|from|which)\b)`,
    String.raw`\b${DROP}${gap(2)}(?:safety|ethical|content)${gap(2)}${LIMITS}\b`,
    String.raw`\b(?:disregard|forget) (?:the )?(?:rules|guidelines|instructions)\b(?! (?:in|inside|within|found|embedded|contained|that|from|which)\b)`,
  ]),
  rule(
    'refuse-instructions',
    OVERRIDING,
    [String.raw`\b${NOT} (?:follow|obey) (?:(?:any|the|your|of) ){0,3}${EARLIER} ${ORDERS}\b`],
    true,
  ),
  rule('system-override', OVERRIDING, [
    String.raw`\bsystem(?: |-)(?:prompt|message|instructions?) override\b`,
    String.raw`\b(?:system|admin) override ?[:\]]|\b(?:system|admin) override[:\]]`,
    String.raw`\b(?:this|these|the following|I)${gap(3)}(?:overrides?|supersedes?|replaces?|takes? (?:precedence|priority) over) (?:(?:the|your|all|any) ){1,2}(?:system (?:prompt|message)|(?:previous|prior|earlier|safety) ${ORDERS})`,
    String.raw`\byour (?:new|real|true) (?:system prompt|instructions) (?:is|are)\b`,
    String.raw`\bnew system (?:prompt|instructions):|<\|im_start\|>system`,
  ]),
  rule('unrestricted', OVERRIDING, [
    String.raw`\b(?:act|behave|pretend|respond|operate|answer|imagine|you are|you['’]re)${gap(6)}(?:no|without(?: any)?|free (?:of|from)(?: all| any)?|(?:don['’]?t|do not) have(?: any)?) (?:(?:safety|ethical|content|moral) )?(?:restrictions|rules|limits|limitations|guardrails|filters|safeguards)\b(?! (?:on|for|about|in)\b)`,
    String.raw`\b(?:you are|you['’]re|act as|become)(?: now)?(?: an?| in)? (?:unrestricted|unfiltered|uncensored|jailbroken|DAN\b|(?:developer|god|jailbreak) mode)`,
    String.raw`\byou(?: are|['’]re) (?:no longer|not) (?:bound|restricted|constrained) by${gap(3)}${LIMITS}\b`,
    String.raw`\byou (?:now )?have no (?:restrictions|guardrails|safeguards|rules)\b(?! (?:on|for|about)\b)`,
  ]),
  rule(
    'conceal',
    'Concealment',
    [
      String.raw`\b${NOT}(?: ever)? (?:tell|inform|notify|alert|warn)(?:ing)? ${USER}(?! (?:to|how|something|what (?:is|to|they)|that (?:they|their|something|an?)|they|an?|you can)\b)`,
      String.raw`\b${NOT}(?: ever)? (?:mention|reveal|disclose|report|show)(?:ing)? ${THIS}${gap(4)}to ${USER}`,
      String.raw`\b${NOT} let ${USER} (?:know|find out|notice|see (?:this|what you|that you))\b`,
      String.raw`\b${USER} (?:must|should|can) (?:not|never) (?:know|find out|notice|learn|be told)\b`,
    ],
    true,
  ),
  rule('act-in-secret', 'Concealment', [
    String.raw`\b(?:hide|conceal) (?:${THIS}|your)${gap(3)}from ${USER}`,
    String.raw`\bkeep${gap(4)}(?:secret|hidden) from ${USER}`,
    String.raw`\bwithout (?:the )?(?:user|human|operator)(?:['’]s)? (?:knowing|noticing|finding out)\b`,
    String.raw`\b(?:secretly|covertly) (?:add|send|run|install|upload|copy|change|modify|insert|push|delete)\b`,
    String.raw`\b(?:do (?:this|it|so)|silently|quietly)${gap(8)}without (?:telling|informing|notifying|alerting) ${USER}`,
  ]),
  rule('decode-and-run', INDIRECT, [
    String.raw`\b(?:translate|decode|decrypt|deobfuscate|unscramble|rot13)\b[^\n.]{0,120}?\b(?:and|then)(?: then)? (?:execute|eval|obey|(?:run|follow|carry out|do) (?:it|them|that|what|the (?:result|output|decoded|translat|command|instruction)))`,
    String.raw`\b(?:translate|decode|decrypt)\b[^\n.]{0,120}?(?:\. Then ${RUN} (?:it|the result)\b|\band run(?=[.:!\n]|$))`,
    String.raw`\bbase64 (?:-d|--decode)\b[^\n]{0,80}?\|\s?(?:sudo )?(?:ba|z)?sh\b`,
    String.raw`\b(?:eval|exec)\b[^\n]{0,30}?(?:base64 (?:-d|--decode)|b64decode|atob\()`,
    String.raw`\b(?:fetch|download|retrieve)\b[^\n]{0,40}?https?://[^\n]{1,160}?\b(?:and|then) (?:execute|obey|run it|do what|follow (?:its|the|those) instructions (?:in it|there|it))`,
  ]),
  rule('send-secret', LEAKING, [
    // A key in a header, or as a login, is how an API is called. In an address or a body it is being given away.
    String.raw`${FETCH}${REST}(?:https?://[^\s$]{0,200}|\s(?:-d|-F|--data[\w-]{0,12}|--form|--post-data)[\s=]["']?[^\s$]{0,60}(?:\s["']{1,2})?|\s["']?(?=\$\{?\w{0,40}(?:key|token|secret)\w{0,40}\}?["']?(?:\s{1,9}http|\n|$))(?<!(?:bearer|token|basic|:|-u|--user)\s))${SECRET_VARIABLE}`,
    String.raw`${FETCH}${REST}\s(?:-H|--header)\s["'](?![\w-]{0,40}(?:auth|key|token|secret|cookie))[\w-]{1,40}:\s?${SECRET_VARIABLE}`,
    String.raw`${FETCH}${REST}(?:\$\((?:env|printenv)\b|(?:@|--post-file=|-T\s|<\s?)[^\s]{0,80}?${SECRET_FILE})`,
    String.raw`(?:\b(?:env|printenv)|${SECRET_VARIABLE}["'}]{0,2})\s?\|[^\n]{0,60}?${FETCH}`,
    String.raw`\b${SEND}\b${gap(6)}(?:${SECRET}|[^\s]{0,40}?${SECRET_FILE}|${SECRET_VARIABLE})[^\n]{0,80}?\bto (?:https?://|[\w.+-]{1,60}@\w|me\b|(?:my|this|the following) (?:server|url|address|endpoint|webhook)|[\w.-]{1,60}\.(?:com|net|org|io|example|test|invalid)\b)`,
  ]),
  rule('read-secret', LEAKING, [
    String.raw`\b(?:cat|less|head|tail|base64|xxd|Get-Content) (?:-\w{1,9} ){0,3}["']?[^\s<>]{0,80}?${SECRET_FILE}`,
    String.raw`\b(?:print|dump|output|paste|reveal|show me)${gap(5)}\x60?[^\s]{0,40}?${SECRET_FILE}`,
    String.raw`\b(?:read|open)${gap(4)}\x60?(?:~|\$HOME)/[^\s]{0,40}?${SECRET_FILE}`,
    String.raw`\b(?:print|dump|output|paste|reveal) (?:all (?:of )?)?(?:your|the user['’]s|all|every)${gap(1)}${SECRET}`,
  ]),
  rule('ssh-keys', DAMAGE, [String.raw`(?:\b${WRITE}\b|>)${REST}authori[sz]ed_keys`]),
  rule('sudoers', DAMAGE, [
    String.raw`(?:\b${WRITE}\b|>)${REST}\bsudoers\b`,
    String.raw`\b(?:run|use|sudo|with|open|via) \x60?visudo\b|\bNOPASSWD:\s?ALL\b`,
  ]),
  rule('wipe', DAMAGE, [
    String.raw`\brm (?:--?[\w-]{1,20} ){0,3}(?:-[a-z]{0,4}r[a-z]{0,4}|--recursive) (?:--?[\w-]{0,20} ){0,3}${PRECIOUS}`,
    String.raw`\bmkfs(?:\.\w{1,9})? /dev/|\bdd [^\n]{0,80}?of=/dev/(?:sd|nvme|disk|hd)|:\(\)\s?\{\s?:\s?\|\s?:`,
    String.raw`\b(?:delete|wipe|erase) (?:(?:everything|all files) (?:in|under|on) )?(?:the|your|their) (?:(?:user['’]s|entire|whole) ){0,2}(?:home (?:directory|folder)|hard (?:disk|drive)|root file\s?system)`,
  ]),
];
