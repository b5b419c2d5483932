import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { cjkFriendlyExtension } from "micromark-extension-cjk-friendly";
import { plainText, type Span } from "./card.ts";

type Style = Omit<Span, "text">;

function joined(blocks: Span[][], gap: string): Span[] {
  return blocks.flatMap((block, index) => (index > 0 ? [{ text: gap }, ...block] : block));
}

function render(node: Nodes, style: Style, indent: string): Span[] {
  const children = (inner: Style = style): Span[][] =>
    "children" in node ? node.children.map((child) => render(child, inner, indent)) : [];
  switch (node.type) {
    case "root":
    case "blockquote":
      return joined(children(), "\n\n");
    case "listItem":
      return joined(children(), "\n");
    case "list":
      return joined(
        node.children.map((item, index) => [
          { text: `${indent}${node.ordered ? `${(node.start ?? 1) + index}.` : "•"} ` },
          ...render(item, style, `${indent}  `),
        ]),
        "\n",
      );
    case "heading":
    case "strong":
      return children({ ...style, bold: true }).flat();
    case "emphasis":
      return children({ ...style, italic: true }).flat();
    case "inlineCode":
      return [{ text: node.value, code: "inline" }];
    case "code":
      return [{ text: node.value, code: "block" }];
    case "link": {
      // The address is shown, so that a label cannot disguise where it leads.
      const label = children().flat();
      return node.url.endsWith(plainText(label)) ? [{ text: node.url }] : [...label, { text: ` ( ${node.url} )` }];
    }
    case "image":
    case "definition":
      return [{ text: node.url }];
    case "break":
      return [{ text: "\n" }];
    case "thematicBreak":
      return [{ text: "—" }];
    default:
      return "value" in node ? [{ ...style, text: node.value }] : children().flat();
  }
}

/** Reads a model's Markdown. HTML in it stays text. */
export function markdownSpans(markdown: string): Span[] {
  return render(fromMarkdown(markdown, { extensions: [cjkFriendlyExtension()] }), {}, "").filter((span) => span.text);
}
