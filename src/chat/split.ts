import { type Card, plainText, type Span } from "./card.ts";

const graphemes = new Intl.Segmenter();

function slice(spans: Span[], from: number, to: number): Span[] {
  let offset = 0;
  return spans.flatMap((span) => {
    const text = span.text.slice(Math.max(from - offset, 0), Math.max(to - offset, 0));
    offset += span.text.length;
    return text ? [{ ...span, text }] : [];
  });
}

/** The best place to cut at or before `end`: a paragraph, a line, a sentence, a word, or else a whole character. */
function breakBefore(text: string, start: number, end: number): number {
  const window = text.slice(start, end);
  for (const mark of ["\n\n", "\n", "。", ". ", "，", " "]) {
    const found = window.lastIndexOf(mark);
    if (found > window.length / 2) return start + found + mark.length;
  }
  const whole = graphemes.segment(text.slice(start, end + 2)).containing(end - start)?.index;
  if (whole) return start + whole;
  return window.isWellFormed() || window.length < 2 ? end : end - 1;
}

/** Cuts a card into parts that each satisfy `fits`, losing no text. The buttons go with the last. */
export function splitCard(card: Card, fits: (spans: Span[]) => boolean): Card[] {
  const text = plainText(card.spans);
  const parts: Span[][] = [];
  for (let start = 0; start < text.length; ) {
    let end = text.length;
    if (!fits(slice(card.spans, start, end))) {
      let low = start + 1;
      while (end - low > 1) {
        const middle = (low + end) >> 1;
        if (fits(slice(card.spans, start, middle))) low = middle;
        else end = middle;
      }
      end = breakBefore(text, start, low);
    }
    // Platforms refuse a message of blanks.
    if (text.slice(start, end).trim()) parts.push(slice(card.spans, start, end));
    start = end;
  }
  return [
    ...(card.files ?? []).map((file) => ({ spans: [], buttons: [], files: [file] })),
    ...parts.map((spans, index) => ({ spans, buttons: index === parts.length - 1 ? card.buttons : [] })),
  ];
}
