// The words around a request for a reminder. All are matched against folded text.
import type { DayPart } from "../when.ts";
import { anyOf, seq, table, words } from "./parser.ts";

export type Cue = "remind" | "wake" | "nag";

export const cue = anyOf<Cue>(
  table<Cue>({
    "remind me|remind us|remid me|remnd me|remine me|reming me|remimd me|ping me|nudge me|alert me|notify me|buzz me":
      "remind",
    "don't let me forget|dont let me forget|do not let me forget|reminder:|reminder to|reminder for|reminder at|reminder in":
      "remind",
    "wake me|wake me up": "wake",
    "nag me|keep reminding me|bug me|pester me|催我|催一下我|催催我|一直提醒我|反复提醒我": "nag",
    "提醒我|提醒我们|提醒一下我|提醒下我|提醒一下|提醒下|提我|提提我|叫我|叫一下我|喊我|嗌我|通知我": "remind",
    "叫醒我|叫我起来": "wake",
  }),
  seq(
    [
      "set|set up|add|create|make|schedule|give me|send me|i need|put",
      "a|an|me a|a new|my?",
      "reminder|alarm|timer|alert|notification",
      "for me?",
    ],
    () => "remind",
  ),
  seq(["设|设置|设定|定|订|加|添加|建|创建", "个|一个?", "提醒|闹钟"], () => "remind"),
);

/** May stand anywhere around the request, and is no part of what to remember. */
export const courtesy = words(
  [
    "please|pls|plz|kindly|hey|hi|hello|ok|okay|oh|also|and|just|thanks|thank you|thx|ty|guanjia",
    "can you|could you|would you|will you|can u|could u|i need you to|i want you to|i'd like you to|be sure to|make sure to|make sure you|remember to|don't forget to|dont forget to",
    "请|请你|麻烦|麻烦你|帮我|给我|帮忙|记得|记住|你|管家|能不能|可不可以|可以|能|能否|一定|一定要|务必|到时|到时候|再|都|就|也|要|在|于|唔该|谢谢|多谢|拜托|那|对了",
    "别忘了|不要忘了|别忘记|不要忘记|千万别忘了|一下|一声|一次|好吗|好不好|行吗|可以吗",
  ].join("|"),
);

/** Leads from the request to what it is about. */
export const OPENING = /^(?:(?:to|about|that|of|for|re)\b|一下|一声|一次|下(?=[去要把给]))/;
export const CLOSING =
  /(?:\b(?:please|pls|plz|thanks|thank you|thx|ty|for me)|谢谢你?|多谢|好吗|好不好|行吗|可以吗|唔该|[哈啊呀哦噢喔呗哟啦嘛吗]|(?<![酒网贴])吧)$/;

/** Before the cue: it is denied, reported or asked about, and not requested. */
export const NOT_A_REQUEST =
  /\b(?:don'?t|do not|not|never|stop|no need|didn'?t|did|why|how|cancel|delete|remove|change|move|said|says|told|would|used to|to)\s*$|\b(?:cancel|delete|remove|why)\b.*\breminder|不用|不要|不必|别|无需|唔使|唔好|没|怎么|为什么|为啥|取消|删|谁|是不是|[他她妈爸]|老板|已经|居然|竟然|总是|老是/;
/** After the cue: a question for memory, or a condition that rules cannot check. */
export const NOT_A_SUBJECT =
  /^(?:again\b|what|why|who|whom|when|where|how|which|if|whether|once|after|before|while|next time|as soon as)\b|^(?:的|了|过)|^(?:干|做)(?:什么|嘛|啥)|什么|哪些|几点|了[吗没]$/;
export const CONDITION =
  /\b(?:unless|only if|if it|if i|if there|if the weather|when i|when we|whenever|as soon as|instead)\b|如果|要是|假如|除非|的话|的时候|改[到成为]/;

/** Before a time: the time describes the thing, as in "a table for Saturday". */
export const DESCRIBES =
  /\b(?:for|is|are|was|due|about|of|from|until|till|before|after|since|starts|ends|expires|closes|opens|the|my|our|a|an)\s*$/;
/** After a time, likewise: "tomorrow's meeting", 周五的材料. */
export const DESCRIBED = /^(?:'s\b|的|要用)/;

/** What an order with no "remind me" begins with: "in 30 min check the oven". */
export const IMPERATIVE =
  /^\s*,?\s*(?:check|call|take|turn|pick|put|move|feed|water|send|buy|pay|drink|stretch|flip|drain|switch|close|lock)\b/;

export const HINTS: [RegExp, DayPart][] = [
  [/午睡|午觉|午饭|午餐|\b(?:lunch|nap)\b/, "noon"],
  [/起床|起身|叫醒|早饭|早餐|晨跑|\b(?:wake|breakfast|get up)\b/, "morning"],
  [/晚饭|晚餐|\b(?:dinner|supper)\b/, "afternoon"],
  [/睡觉|上床|夜宵|宵夜|\b(?:to bed|bedtime|for bed|to sleep)\b/, "night"],
];
