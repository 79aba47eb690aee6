export type Finding = {
  rule: string;
  /** An error is wrong whatever was meant; a warning depends on intent. */
  severity: "error" | "warning";
  /** What is wrong and how to fix it. */
  message: string;
};
