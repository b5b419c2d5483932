/** Ways of saying that a reminder is set or will come. */
const PROMISES = [
  /\b(i['’]ll|i will|i['’]m going to|will) (\w+ ){0,3}?(remind|ping|nudge|notify|alert|wake) you\b/i,
  /\b(i['’]ve|i have|i) (just )?(set|scheduled|created|added) (up )?(a|an|the|your|that) (\w+ )?(reminder|alarm|timer)/i,
  /\b(reminder|alarm|timer) (is |has been )?(now |all )?(set|scheduled|created|added)\b/i,
  /\byou['’]ll (get|receive) a (reminder|ping)\b/i,
  /(提醒|叫醒?|通知)[你您妳]/,
  /已经?(为|帮|给|幫|為)?[你您]?(设置|设定|设好|创建|添加|安排|設定|設置).{0,20}(提醒|闹钟|鬧鐘)/,
  /提醒已经?(设|設|创建|添加)/,
];

/** Questions, offers and denials use the same words, and promise nothing. */
const HEDGES =
  /[?？]|[吗嗎么]|要不要|是否|可以|如果|无法|不能|不了|只能|不会|不再|没有|需要|告诉我|\b(if|can|could|cannot|not|never|no|once|only|tell me)\b|n['’]t\b/i;

export function promisesReminder(text: string): boolean {
  return text
    .replace(/\bno (problem|worries)\b/gi, "")
    .split(/(?<=[.!?。！？\n])/)
    .some((sentence) => !HEDGES.test(sentence) && PROMISES.some((promise) => promise.test(sentence)));
}
