import { fold } from "../time/fold.ts";

/** A floor under the model's own judgement, not a classifier. */
const SENSITIVE = [
  /\b(salary|salaries|payslip|pay (rise|raise|review)|my (pay|wage|income|bonus)|earns? [$€£¥\d])/,
  /\b(diagnos\w+|fertility|ivf|pregnan\w+|abortion|therap(y|ist)|psychiatr\w+|oncolog\w+|chemo\w*|cancer|diabet\w+|hiv|depression|surgery)\b/,
  /\b(confidential|trade secrets?|merger|layoffs?|password)\b/,
  /工资|薪资|薪水|薪酬|年薪|月薪|调薪|加薪|年终奖/,
  /确诊|诊断|不孕|试管|怀孕|产检|流产|心理咨询|精神科|抑郁|癌|肿瘤|化疗|糖尿病|艾滋|手术/,
  /机密|保密|并购|裁员|密码/,
];

/** Whether a text is plainly about health, pay or trade secrets. */
export function isSensitive(text: string): boolean {
  const folded = fold(text);
  return SENSITIVE.some((pattern) => pattern.test(folded));
}
