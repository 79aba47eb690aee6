import { memo, type ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkCjkFriendly from "remark-cjk-friendly";
import remarkGfm from "remark-gfm";
import { cn } from "./cn";

const Heading: Components["h1"] = ({ children }) => <p className="font-semibold">{children}</p>;

const components: Components = {
  // Fetching an image would carry whatever is in its address to another host.
  img: ({ alt }) => alt,
  a: ({ href, children }) => <OutsideLink href={href}>{children}</OutsideLink>,
  input: ({ checked }) => (checked ? "☑" : "☐"),
  ...Object.fromEntries(["h1", "h2", "h3", "h4", "h5", "h6"].map((tag) => [tag, Heading])),
};

/** Markdown that nobody vouches for, such as a model's. HTML in it is shown as text, and nothing is loaded. */
export const Markdown = memo(function Markdown({ text, className }: { text: string; className?: string }): ReactNode {
  return (
    <div className={cn("markdown", className)}>
      <ReactMarkdown remarkPlugins={[[remarkGfm, { singleTilde: false }], remarkCjkFriendly]} components={components}>
        {text}
      </ReactMarkdown>
    </div>
  );
});

/** A link to the web always shows where it leads. Any other kind of link is only its text. */
function OutsideLink({ href = "", children }: { href?: string; children: ReactNode }): ReactNode {
  if (!/^https?:\/\//i.test(href) || !URL.canParse(href)) return children;
  return (
    <>
      <a href={href} target="_blank" rel="noreferrer nofollow" className="link">
        {children}
      </a>
      {children !== href && <span className="text-muted"> ({new URL(href).host})</span>}
    </>
  );
}
